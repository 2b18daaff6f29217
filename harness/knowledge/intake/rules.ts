import { verify } from 'node:crypto';
import { widens } from '../../core/access.ts';
import type { CheckedDocument } from '../document.ts';
import type { Connector, Policy } from '../policy.ts';
import type { Finding, Revision } from '../revision.ts';
import { isUnder } from '../sources.ts';
import type { Block } from '../storage/state.ts';

/** A revision before it has a number, and all that is known about it. */
export interface Incoming {
  document: CheckedDocument;
  draft: Omit<Revision, 'number' | 'version' | 'chunks'>;
  /** What it would replace. */
  current?: Revision;
  lastAccepted?: Revision;
}

export interface Circumstances {
  intake: Policy['intake'];
  connector?: Connector;
  /** Each list that the tenant has to be in. */
  tenantLists: (readonly string[] | undefined)[];
  blockOf(draft: Incoming['draft']): Block | undefined;
  /** Whether the tenant has had a document accepted from the domain. */
  hasSeen(tenant: string, domain: string): boolean;
  /** An earlier revision with this text that was rejected, rolled back or blocked. */
  distrusted(tenant: string, hash: string): Revision | undefined;
  /** Another document with this text, and readers that the draft goes beyond. */
  guardedTwin(draft: Incoming['draft']): Revision | undefined;
}

/** Gives what is wrong, if anything is. */
type Rule = (incoming: Incoming, circumstances: Circumstances) => string | false | undefined;

/** Clocks and time zones differ. */
const SLACK_MS = 86_400_000;

/** What fails one of these is not stored, and nobody can approve it. */
const REJECTING: Record<string, Rule> = {
  blocked: ({ draft }, { blockOf }) => blockOf(draft) && `${blockOf(draft)?.source} is blocked`,
  type({ document: { type = 'text', text, bytes, parser } }, { intake }) {
    if (intake.types?.includes(type) === false) return `the type ${type} is not allowed`;
    const isUnread = text === '' && bytes === undefined && parser === undefined && type !== 'text';
    return isUnread && `the file is empty, or the type ${type} cannot be read`;
  },
  size({ document, draft }, { intake }) {
    if (draft.bytes > intake.maxBytes) return `${draft.bytes} bytes is more than ${intake.maxBytes}`;
    return document.text.trim() === '' && 'it has no text';
  },
  tenant: ({ draft: { arrival } }, { tenantLists }) =>
    tenantLists.some((list) => list?.includes(arrival.tenant) === false) &&
    `this delivery may not add to tenant ${arrival.tenant}`,
  integrity({ document, draft }, { connector }) {
    if (document.sha256 && document.sha256.toLowerCase() !== draft.hash)
      return 'the text does not have the expected hash';
    return Boolean(connector?.publicKey && document.signature && !draft.signed) && 'the signature is wrong';
  },
};

const REJECTING_RULES = Object.entries(REJECTING);

export const OPTIONAL_RULES = [
  'upload',
  'signature',
  'domain',
  'redirect',
  'origin',
  'owner',
  'license',
  'metadata',
  'dates',
  'change',
  'access',
  'history',
] as const;

/** What fails one of these waits for a person. */
const HOLDING: Record<(typeof OPTIONAL_RULES)[number], Rule> = {
  upload: ({ draft }, { intake }) => draft.arrival.upload && intake.uploads === 'review' && 'uploads wait for review',
  signature: ({ draft }, { connector }) => connector?.publicKey !== undefined && !draft.signed && 'it is not signed',
  domain({ draft: { arrival } }, circumstances) {
    const domain = arrival.canonicalDomain ?? arrival.domain;
    if (domain === undefined) return circumstances.connector?.domains && 'it has no URL to check against the domains';
    return !isKnown(arrival.tenant, domain, circumstances) && `${domain} is not an approved domain`;
  },
  redirect: ({ draft: { arrival } }, circumstances) =>
    arrival.domain !== arrival.canonicalDomain &&
    !isKnown(arrival.tenant, arrival.domain as string, circumstances) &&
    `it was fetched from ${arrival.domain}, which is not an approved domain`,
  origin({ draft, current }) {
    const [now, before] = [originOf(draft), current && originOf(current)];
    return before !== undefined && now !== before && `it came from ${before} before, and now from ${now}`;
  },
  owner({ draft: { arrival } }, { intake }) {
    if (arrival.owner === undefined) return 'it has no owner';
    return intake.owners?.includes(arrival.owner) === false && `${arrival.owner} is not a known owner`;
  },
  license({ draft: { arrival } }, { intake: { licenses } }) {
    const isAllowed = licenses?.some((license) => license.toLowerCase() === arrival.license?.toLowerCase());
    return (
      arrival.upload &&
      isAllowed === false &&
      (arrival.license ? `${arrival.license} is not an allowed license` : 'it has no license')
    );
  },
  metadata({ document }, { intake }) {
    const missing = intake.required.filter((field) => !document[field]);
    return missing.length > 0 && `it has no ${missing.join(' and no ')}`;
  },
  dates({ draft: { publishedAt, updatedAt, fetchedAt, arrival }, current }) {
    if (isLater(publishedAt, updatedAt)) return 'it was updated before it was published';
    if (isLater(fetchedAt, arrival.at, SLACK_MS)) return 'it was fetched in the future';
    if (isLater(updatedAt ?? publishedAt, fetchedAt ?? arrival.at, SLACK_MS)) return 'it is dated after it was fetched';
    return isLater(current?.updatedAt, updatedAt) && 'it is older than the version that it replaces';
  },
  change: ({ draft: { change = 0 } }, { intake }) =>
    change > intake.maxChange && `${Math.round(100 * change)}% of its words changed`,
  access({ draft, current, lastAccepted }, { guardedTwin }) {
    if ([current, lastAccepted].some((earlier) => earlier && widens(draft.arrival, earlier.arrival)))
      return 'people could read it who could not before';
    const twin = !current && guardedTwin(draft);
    return twin && `${twin.id} has the same text, and fewer may read that`;
  },
  history({ draft, current }, { distrusted, blockOf }) {
    if (current?.hash === draft.hash && !blockOf(current)) return false;
    const earlier = distrusted(draft.arrival.tenant, draft.hash);
    return earlier && `revision ${earlier.number} had this text, and was rejected, rolled back or blocked`;
  },
};

/** The first only, since one fault causes others: a file that cannot be read has no text. */
export function rejectionOf(incoming: Incoming, circumstances: Circumstances): Finding | undefined {
  for (const [rule, test] of REJECTING_RULES) {
    const detail = test(incoming, circumstances);
    if (detail) return { rule, outcome: 'reject', detail };
  }
  return undefined;
}

export function holdsOf(incoming: Incoming, circumstances: Circumstances): Finding[] {
  const findings: Finding[] = [];
  for (const rule of OPTIONAL_RULES) {
    const detail = !circumstances.intake.skip.includes(rule) && HOLDING[rule](incoming, circumstances);
    if (detail) findings.push({ rule, outcome: 'hold', detail });
  }
  return findings;
}

/** The tenant and the id are signed too, or a signed text could be put in another's place. */
export function isSigned({ id, text, signature }: CheckedDocument, tenant: string, connector?: Connector): boolean {
  if (!connector?.publicKey || !signature) return false;
  return verify(null, Buffer.from(`${tenant}\n${id}\n${text}`), connector.publicKey, Buffer.from(signature, 'base64'));
}

function isKnown(tenant: string, host: string, { connector, intake, hasSeen }: Circumstances): boolean {
  return (connector?.domains ?? intake.domains)?.some((domain) => isUnder(host, domain)) ?? hasSeen(tenant, host);
}

function originOf({ arrival: { connector, canonicalDomain } }: Incoming['draft']): string {
  return `${connector ? `connector ${connector.name}` : 'an upload'}${canonicalDomain ? ` at ${canonicalDomain}` : ''}`;
}

function isLater(a: string | undefined, b: string | undefined, slack = 0): boolean {
  return a !== undefined && b !== undefined && Date.parse(a) > Date.parse(b) + slack;
}
