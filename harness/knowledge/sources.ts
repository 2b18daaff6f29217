import { InputError } from '../core/errors.ts';
import { show } from '../core/explain.ts';
import type { Policy } from './policy.ts';
import type { Revision } from './revision.ts';
import type { Block } from './storage/state.ts';

const KINDS = ['domain', 'connector', 'uploader', 'document'] as const;

/** The kind is spelled out, or a document could pass for a domain by taking its name. */
export type Source = `${(typeof KINDS)[number]}:${string}`;

export const SOURCE_FORMS = 'domain:HOST, connector:NAME, uploader:NAME or document:ID';

export function hostOf(url: string): string {
  return new URL(url).hostname.toLowerCase().replace(/\.+$/, '');
}

/** A host as a person may write it: with a scheme, a path, capitals or a leading `*.`. */
export function domainFrom(written: string): string | undefined {
  const url = `https://${written
    .trim()
    .replace(/^\w+:\/\//, '')
    .replace(/^\*?\./, '')}`;
  return URL.canParse(url) && /^[\w.:[\]-]+$/.test(hostOf(url)) ? hostOf(url) : undefined;
}

export function sourceFrom(written: string): Source | undefined {
  const [, word = '', rest = ''] = /^\s*(\w+):(.*)$/s.exec(written) ?? [];
  const kind = KINDS.find((known) => known === word.toLowerCase());
  const name = kind === 'domain' ? domainFrom(rest) : rest.trim().normalize('NFC');
  return kind && name ? `${kind}:${name}` : undefined;
}

export function requireSource(written: string): Source {
  const source = sourceFrom(String(written));
  if (source) return source;
  throw new InputError(`Expected a source as ${SOURCE_FORMS}, got ${show(written)}`);
}

/** A slip in an id or a connector's name would otherwise block nothing, and look as if it had. */
export function requireKnown(source: Source, revisions: readonly Origin[], { intake }: Policy): void {
  const [, kind, name = ''] = /^(document|connector):(.*)$/s.exec(source) ?? [];
  if (!kind || revisions.some(isFrom(source)) || (kind === 'connector' && Object.hasOwn(intake.connectors, name)))
    return;
  const hint = kind === 'document' ? ' Give the id alone, with no tenant before it and no @version.' : '';
  throw new InputError(`There is no ${kind} ${show(name)}.${hint}`);
}

/** A domain takes in its subdomains. */
export function isUnder(host: string | undefined, domain: string): boolean {
  return host !== undefined && (host === domain || host.endsWith(`.${domain}`));
}

type Origin = Pick<Revision, 'id' | 'arrival'>;

export function isFrom(source: Source): (revision: Origin) => boolean {
  const colon = source.indexOf(':');
  const [kind, name] = [source.slice(0, colon), source.slice(colon + 1)];
  if (kind === 'domain') return ({ arrival }) => isUnder(arrival.domain, name);
  if (kind === 'connector') return ({ arrival }) => arrival.connector?.name === name;
  if (kind === 'uploader') return ({ arrival }) => arrival.upload !== undefined && arrival.by === name;
  return ({ id }) => id === name;
}

/** Unlike `isFrom`, it also takes a document whose URL is at the domain and led elsewhere. */
export function touches({ source, tenant }: Pick<Block, 'source' | 'tenant'>): (revision: Origin) => boolean {
  const matches = isFrom(source);
  const domain = source.startsWith('domain:') ? source.slice('domain:'.length) : undefined;
  return (revision) =>
    (tenant === undefined || tenant === revision.arrival.tenant) &&
    (matches(revision) || (domain !== undefined && isUnder(revision.arrival.canonicalDomain, domain)));
}

export function blockFinder(blocks: readonly Block[]): (revision: Origin) => Block | undefined {
  const tests = blocks.map(touches);
  return (revision) => blocks[tests.findIndex((test) => test(revision))];
}
