import pMap from 'p-map';
import type { TargetDocument, TargetReply } from '../core/target.ts';
import type { Connection } from './connection.ts';
import { askUntil } from './marker.ts';
import { type ByText, LISTS, listedIn, recognizer } from './sources.ts';

const PROBE_LENGTH = 1000;

interface Missing {
  id: string;
  /** Of the last attempt to ask for it. */
  failure?: string;
}

/** The question that is surest to find a document. */
export function probeOf({ text }: TargetDocument): string {
  return [...text].slice(0, PROBE_LENGTH).join('');
}

/**
 * Waits for each document to show among the sources, and gives one that does not.
 * Those of a group are so alike that they may crowd each other out, so a list of nothing but the group will do.
 */
export async function missingFrom(
  connection: Connection,
  groups: readonly TargetDocument[][],
  byText: ByText | undefined,
  stop: AbortSignal,
): Promise<Missing | undefined> {
  let missing: Missing | undefined;
  const lookFor = async (group: TargetDocument[]): Promise<void> => {
    const isOfGroup = recognizer(group, byText);
    const isCrowded = (reply: TargetReply): boolean =>
      LISTS.some((list) => reply[list]?.length && reply[list].every(isOfGroup));
    const seen: unknown[] = [];
    for (const document of group) {
      const isIt = recognizer([document], byText);
      if (missing || seen.some(isIt)) continue;
      const isFound = (reply: TargetReply): boolean => listedIn(reply).some(isIt) || isCrowded(reply);
      const { reply, isWanted, failure } = await askUntil(connection, probeOf(document), isFound, stop);
      if (reply && isWanted) seen.push(...listedIn(reply));
      else missing ??= { id: document.id, failure };
    }
  };
  await pMap(groups, lookFor, { concurrency: connection.settings.concurrency });
  return missing;
}
