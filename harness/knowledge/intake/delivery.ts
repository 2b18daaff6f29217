import { z } from 'zod';
import { remember } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import { suggest } from '../../core/explain.ts';
import { sha256 } from '../../core/hash.ts';
import { CHUNKER_VERSION } from '../../text/chunker.ts';
import { type CheckedDocument, name, names, tenantName } from '../document.ts';
import type { Connector, Policy } from '../policy.ts';
import type { Arrival } from '../revision.ts';
import { hostOf } from '../sources.ts';
import { type Incoming, isSigned } from './rules.ts';

export const ingestOptions = z.strictObject({
  by: name,
  /** For documents that name none. One that names another is rejected. */
  tenant: tenantName.optional(),
  /** These four are for documents that have none of their own. */
  owner: name.optional(),
  license: name.optional(),
  users: names.optional(),
  groups: names.optional(),
  /** One of the policy's. Without it the delivery is an upload. */
  connector: name.optional(),
  token: z.string().optional(),
  /** What the uploader is in the organization. */
  uploaderRole: name.optional(),
  /** These are all that the connector or uploader has (for `tenant`, if that is given), so its other documents are removed. */
  complete: z.boolean().optional(),
});

export type IngestOptions = z.input<typeof ingestOptions>;

/** One run of ingest: who brought the documents, and what follows from that. */
export class Delivery {
  readonly options: z.output<typeof ingestOptions>;
  readonly connector?: Connector;
  readonly channel: Pick<Arrival, 'by' | 'at' | 'trust' | 'connector' | 'upload' | 'chunker'>;
  readonly #arrivals = new Map<string, Arrival>();

  constructor(options: Delivery['options'], { intake, chunkWords }: Policy, at: string) {
    this.options = options;
    const { by, connector: name, uploaderRole: role = 'intake' } = options;
    const common = { by, at, chunker: `words ${CHUNKER_VERSION}, at most ${chunkWords}` };
    if (name === undefined) {
      this.channel = { ...common, trust: intake.uploadTrust, upload: { role } };
      return;
    }
    if (!Object.hasOwn(intake.connectors, name)) {
      throw new InputError(`The policy has no connector "${name}"; ${suggest(name, Object.keys(intake.connectors))}`);
    }
    this.connector = intake.connectors[name] as Connector;
    const authenticatedBy = this.connector.tokenSha256 ? 'token' : 'role';
    this.channel = { ...common, trust: this.connector.trust, connector: { name, authenticatedBy } };
  }

  get isAuthenticated(): boolean {
    const expected = this.connector?.tokenSha256?.toLowerCase();
    return expected === undefined || sha256(this.options.token ?? '') === expected;
  }

  isOwn({ connector, upload, by }: Arrival): boolean {
    return this.connector ? connector?.name === this.options.connector : upload !== undefined && by === this.options.by;
  }

  /** Whether a complete delivery speaks for a revision. */
  covers(arrival: Arrival): boolean {
    const { tenant = arrival.tenant } = this.options;
    return this.isOwn(arrival) && tenant === arrival.tenant && this.connector?.tenants?.includes(tenant) !== false;
  }

  tenantOf({ id, text, tenant = this.options.tenant }: CheckedDocument): string {
    if (tenant !== undefined) return tenant;
    // A picture among the documents cannot say whose it is, and is rejected in any case.
    if (text === '') return '-';
    throw new InputError(`The document ${id} names no tenant. Give it one, or give one for the whole ingest.`);
  }

  draftOf(document: CheckedDocument): Incoming['draft'] {
    const { id, text, url, fetchedFrom, fetchedAt, publishedAt, updatedAt, sourceVersion } = document;
    const arrival = this.#arrivalOf(document);
    return {
      ...{
        id,
        hash: sha256(text),
        bytes: document.bytes ?? Buffer.byteLength(text),
        title: document.title || undefined,
      },
      ...{ url, fetchedFrom, fetchedAt, publishedAt, updatedAt, sourceVersion },
      signed: isSigned(document, arrival.tenant, this.connector) || undefined,
      arrival,
    };
  }

  #arrivalOf(document: CheckedDocument): Arrival {
    const { options } = this;
    const {
      owner = options.owner,
      license = options.license,
      url,
      fetchedFrom = url,
      type,
      parser = 'none',
    } = document;
    const { users, groups } = document.users || document.groups ? document : options;
    const domain = fetchedFrom && hostOf(fetchedFrom);
    const canonicalDomain = url ? hostOf(url) : domain;
    const own = {
      tenant: this.tenantOf(document),
      owner,
      users,
      groups,
      domain,
      canonicalDomain,
      type,
      license,
      parser,
    };
    return remember(this.#arrivals, JSON.stringify(own), () => ({ ...own, ...this.channel }));
  }
}
