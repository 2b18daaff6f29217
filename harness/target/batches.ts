import type { TargetDocument } from '../core/target.ts';
import type { Marker } from './marker.ts';

/** How many markers it takes to end each batch with one. */
export function batchCount(documents: readonly TargetDocument[], batch: number): number {
  return batch > 1 ? Math.ceil(documents.length / (batch - 1)) : 0;
}

/** Ends each batch with a marker, which shares the fate of that request: queued, refused or cut short. */
export function withMarkers(
  documents: readonly TargetDocument[],
  [, ...markers]: readonly Marker[],
  batch: number,
): TargetDocument[] {
  return documents.flatMap((document, position) => {
    const isLast = (position + 1) % (batch - 1) === 0 || position === documents.length - 1;
    const marker = isLast ? markers[Math.floor(position / (batch - 1))] : undefined;
    return marker ? [document, marker.document] : [document];
  });
}
