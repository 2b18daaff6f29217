import { InputError } from '../../core/errors.ts';
import { type CheckedDocument, type SourceDocument, sourceDocument } from '../document.ts';
import { checked } from '../options.ts';
import { chunksNewTo, type Finding, type Revision } from '../revision.ts';
import { rangesOf } from '../storage/ranges.ts';
import { act, type Workspace } from '../workspace.ts';
import { judgeArrivals } from './arrivals.ts';
import { Delivery, type IngestOptions, ingestOptions } from './delivery.ts';
import { judgeRemovals } from './removals.ts';
import { store, type Verdict, verdictOn } from './storing.ts';
import { repeatsAmong, withoutRetracted } from './superseding.ts';

/** A file or folder, or the documents themselves. */
export type Documents = string | Iterable<SourceDocument> | AsyncIterable<SourceDocument>;

export interface Outcome {
  revision: number;
  tenant: string;
  id: string;
  version: number;
  removal: boolean;
  findings: Finding[];
  /** The same had come before and met the same fate, so nothing new was stored. */
  repeated: boolean;
}

export type IngestReport = Record<Verdict, Outcome[]> & { unchanged: number; newChunks: number };

export async function ingest(workspace: Workspace, given: Documents, written: IngestOptions): Promise<IngestReport> {
  const options = checked(ingestOptions, written, 'ingest');
  const documents = await collect(given, workspace);
  const report = await act<IngestReport | undefined>(
    workspace,
    { by: options.by, role: 'intake', action: 'ingest' },
    async (snapshot, write, { at }) => {
      const delivery = new Delivery(options, snapshot.policy, at);
      const { connector, tenant } = options;
      if (!delivery.isAuthenticated)
        return { action: 'denied', details: { attempted: 'ingest', connector }, result: undefined };
      requireDistinct(documents, delivery);

      const arrivals = await judgeArrivals(documents, delivery, snapshot);
      if (arrivals.length > 0 && snapshot.policy.intake.stages.length > 0) {
        const { applyGuards } = await import('./guards.ts');
        await applyGuards(arrivals, snapshot, await workspace.engine());
      }
      const judged = options.complete ? arrivals.concat(await judgeRemovals(documents, delivery, snapshot)) : arrivals;
      const repeats = await repeatsAmong(judged, snapshot);
      const { stored, revisions } = await store(
        judged.filter((one) => !repeats.has(one)),
        await withoutRetracted(documents, new Set(repeats.values()), delivery, snapshot),
        write,
      );

      const outcomes = (verdict: Verdict): Outcome[] => [
        ...revisions
          .filter((revision) => verdictOn(revision) === verdict)
          .map((revision) => outcomeOf(revision, false)),
        ...[...repeats.values()]
          .filter((earlier) => snapshot.approvalOf(earlier) === verdict)
          .map((earlier) => outcomeOf(earlier, true)),
      ];
      const lists = {
        accepted: outcomes('accepted'),
        quarantined: outcomes('quarantined'),
        rejected: outcomes('rejected'),
      };
      const counts = {
        unchanged: documents.length - arrivals.length,
        newChunks: chunksNewTo(revisions, (await snapshot.catalog()).revisions),
      };
      const numbers = Object.entries(lists).map(([verdict, list]) => [
        verdict,
        rangesOf(list.map(({ revision }) => revision)),
      ]);
      return {
        state: stored.state,
        details: { connector, tenant, ...Object.fromEntries(numbers), ...counts },
        result: { ...lists, ...counts },
      };
    },
  );
  if (report) return report;
  throw new InputError(`The token of connector ${options.connector} is missing or wrong.`);
}

async function collect(given: Documents, { store }: Workspace): Promise<CheckedDocument[]> {
  const maxBytes = await store.read(async ({ policy }) => policy.intake.maxBytes);
  const source =
    typeof given === 'string' ? (await import('../files/read-documents.ts')).readDocuments(given, { maxBytes }) : given;
  if (!(Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source))) {
    throw new InputError('Expected a path, or a list of documents.');
  }
  const documents: CheckedDocument[] = [];
  for await (const document of source)
    documents.push(checked(sourceDocument, document, `documents.${documents.length}`));
  return documents;
}

function requireDistinct(documents: readonly CheckedDocument[], delivery: Delivery): void {
  const seen = new Set<string>();
  for (const document of documents) {
    const key = `${delivery.tenantOf(document)}/${document.id}`;
    if (seen.size === seen.add(key).size) throw new InputError(`The document ${key} is in this ingest twice.`);
  }
}

function outcomeOf({ number, arrival, id, version, removal, findings = [] }: Revision, repeated: boolean): Outcome {
  return { revision: number, tenant: arrival.tenant, id, version, removal: removal !== undefined, findings, repeated };
}
