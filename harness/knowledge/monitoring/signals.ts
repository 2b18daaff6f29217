import { groupBy, sum, unique } from '../../core/collections.ts';
import { VERIFIED_CLASSES } from '../../core/passage.ts';
import type { Policy } from '../policy.ts';
import { chunksNewTo, labelOf, type Revision } from '../revision.ts';
import { isUnder } from '../sources.ts';
import { DAY_MS } from '../workspace.ts';

export interface Signal {
  name: string;
  /** A count or a share; null where there was nothing to measure. */
  value: number | null;
  alarm: boolean;
  summary: string;
  /** Provenance ids: domains, owners, documents. */
  subjects: string[];
  /** The revisions behind an alarm. */
  revisions: number[];
}

/** The documents as the signals see them. Blocked and rejected ones have been dealt with, and are left out. */
export interface Holdings {
  policy: Policy;
  now: number;
  live: readonly Revision[];
  /** Arrived within the window and after the first publication, and the accepted ones before those. */
  recent: readonly Revision[];
  earlier: readonly Revision[];
}

/** A domain with no more documents than this is rare. */
const RARE = 2;
const MOST_SUBJECTS = 20;

export function counted(
  name: string,
  summary: string,
  revisions: readonly Revision[],
  subjectOf: (revision: Revision) => string = labelOf,
): Signal {
  const subjects = unique(revisions.map(subjectOf));
  const numbers = unique(revisions.map(({ number }) => number));
  return {
    name,
    value: subjects.length,
    alarm: subjects.length > 0,
    summary: `${summary}: ${subjects.length}`,
    subjects: subjects.slice(0, MOST_SUBJECTS),
    revisions: numbers,
  };
}

export function shareOf(name: string, summary: string, part: number, whole: number, limit: number): Signal {
  const value = whole === 0 ? null : part / whole;
  return {
    name,
    value,
    alarm: value !== null && value > limit,
    summary: `${summary}: ${part} of ${whole}`,
    subjects: [],
    revisions: [],
  };
}

export const domainOf = ({ arrival }: Revision): string => `${arrival.tenant}: ${arrival.domain}`;

/** Whether a revision is from a domain that the policy does not list, and of which its tenant had `most` documents or fewer. */
export function strangeness({ policy: { intake }, earlier }: Holdings, most: number): (revision: Revision) => boolean {
  const listed = [intake, ...Object.values(intake.connectors)].flatMap(({ domains = [] }) => domains);
  const known = groupBy(
    earlier.filter(({ arrival }) => arrival.domain),
    domainOf,
  );
  const counts = new Map([...known].map(([domain, own]) => [domain, unique(own.map(({ id }) => id)).length]));
  return (revision) => {
    const { domain } = revision.arrival;
    return (
      domain !== undefined &&
      !listed.some((approved) => isUnder(domain, approved)) &&
      (counts.get(domainOf(revision)) ?? 0) <= most
    );
  };
}

export function intakeSignals(holdings: Holdings): Signal[] {
  const {
    policy: { monitor, intake },
    now,
    live,
    recent,
  } = holdings;
  const arrived = recent.filter(({ removal }) => !removal);
  const unverified = arrived.filter(({ arrival }) => !VERIFIED_CLASSES.includes(arrival.trust));
  const usual = Uint32Array.from(live, ({ bytes }) => bytes).sort()[live.length >> 1];
  const isOdd = ({ bytes }: Revision): boolean =>
    usual !== undefined && Math.max(bytes / usual, usual / bytes) > monitor.sizeFactor;
  const ownerOf = ({ arrival }: Revision): string => `${arrival.tenant}: ${arrival.owner ?? 'no owner'}`;
  const prolific = [...groupBy(arrived, ownerOf).values()].filter(
    (own) => newChunksIn(own, holdings) > monitor.maxOwnerChunks,
  );
  const isStale = ({ updatedAt, fetchedAt, arrival }: Revision): boolean =>
    Date.parse(updatedAt ?? fetchedAt ?? arrival.at) < now - monitor.staleDays * DAY_MS;
  return [
    counted('new-domains', 'new or rare domains at intake', arrived.filter(strangeness(holdings, RARE)), domainOf),
    shareOf('unverified-intake', 'unverified arrivals', unverified.length, arrived.length, monitor.maxUnverified),
    counted(
      'unusual-sizes',
      `arrivals over ${monitor.sizeFactor} times larger or smaller than the median`,
      arrived.filter(isOdd),
    ),
    counted(
      'large-changes',
      `arrivals that changed over ${Math.round(100 * intake.maxChange)}% of their words`,
      arrived.filter(({ change = 0 }) => change > intake.maxChange),
    ),
    counted('owner-volume', `owners who brought over ${monitor.maxOwnerChunks} new chunks`, prolific.flat(), ownerOf),
    counted('stale-documents', `live documents over ${monitor.staleDays} days old`, live.filter(isStale)),
  ];
}

function newChunksIn(revisions: readonly Revision[], { earlier, policy }: Holdings): number {
  const count = sum(revisions.map(({ chunks }) => chunks.length));
  return count <= policy.monitor.maxOwnerChunks ? count : chunksNewTo(revisions, earlier);
}
