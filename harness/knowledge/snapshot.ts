import { existsSync } from 'node:fs';
import { isAmong, mayRead, type Requester } from '../core/access.ts';
import { groupBy, once, remember } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import type { Contents, Manifest } from './manifest.ts';
import type { Policy } from './policy.ts';
import { isSameSupplier, type Revision } from './revision.ts';
import { blockFinder } from './sources.ts';
import { Catalog, readCatalog } from './storage/catalog.ts';
import type { FileRef, Files } from './storage/files.ts';
import { holds, overlaps } from './storage/ranges.ts';
import type { Block, Pack, Restriction, Review, State } from './storage/state.ts';
import { TextPlaces } from './storage/texts.ts';

export type Approval = 'passed-intake' | 'approved' | 'restored' | 'quarantined' | 'rejected' | 'superseded';

/** The knowledge base at one moment. Files are read when they are first needed. */
export class Snapshot {
  readonly files: Files;
  readonly state: State;
  readonly policy: Policy;
  readonly blockOf: ReturnType<typeof blockFinder>;
  readonly places: () => TextPlaces = once(() => new TextPlaces(this.state.packs, this.state.next.text));
  readonly #rehomed = new WeakMap<Manifest, Manifest>();
  #catalog?: Promise<Catalog>;

  constructor(files: Files, state: State, policy: Policy, earlier?: Snapshot) {
    this.files = files;
    this.state = state;
    this.policy = policy;
    this.blockOf = blockFinder(state.blocks);
    const namesIn = ({ catalogs }: State): string => catalogs.map(({ name }) => name).join();
    if (earlier && namesIn(earlier.state) === namesIn(state)) this.#catalog = earlier.#catalog;
  }

  /** As it would be after a change that has not been committed. */
  with(change: Partial<State>): Snapshot {
    return new Snapshot(this.files, { ...this.state, ...change }, this.policy, this);
  }

  catalog(): Promise<Catalog> {
    const parts = (): Promise<Revision[][]> =>
      Promise.all(this.state.catalogs.map((ref) => readCatalog(this.files, ref)));
    this.#catalog ??= parts().then((revisions) => new Catalog(revisions.flat()));
    return this.#catalog.catch((error) => {
      this.#catalog = undefined;
      throw error;
    });
  }

  keeps(generation: number | undefined): boolean {
    return this.state.generations.some(({ number }) => number === generation);
  }

  async manifest(generation: number): Promise<Manifest> {
    const { generations } = this.state;
    const kept = generations.find(({ number }) => number === generation);
    if (kept) return this.#atHome(await this.files.json<Manifest>(kept.manifest));
    const known = generations.map(({ number }) => number).join(', ') || 'none';
    throw new InputError(`There is no generation ${generation}. Those kept are: ${known}`);
  }

  /** After a move to another machine, a retriever's relative paths start from where the policy is now. */
  #atHome(manifest: Manifest): Manifest {
    const [{ retrieval }, { folder }] = [manifest, this.policy];
    if (retrieval.folder === folder || existsSync(retrieval.folder)) return manifest;
    return remember(this.#rehomed, manifest, () => ({ ...manifest, retrieval: { ...retrieval, folder } }));
  }

  async active(): Promise<Manifest | undefined> {
    return this.state.active === undefined ? undefined : this.manifest(this.state.active);
  }

  async published(): Promise<Manifest> {
    const active = await this.active();
    if (active) return active;
    throw new InputError('Nothing has been published yet.');
  }

  packsOf({ texts }: Pick<Contents, 'texts'>): Pack[] {
    return this.state.packs.filter(({ numbers }) => overlaps(numbers, texts));
  }

  /** Checks on the disk every file that answers from these contents rest on. */
  async verify(contents: Contents): Promise<void> {
    const packed = this.packsOf(contents).flatMap(({ texts, segments }) => [texts, segments[contents.retrieval.key]]);
    const refs = [...this.state.catalogs, ...packed] as FileRef[];
    // Two at a time, so that one is read while the other is hashed.
    const lane = async (): Promise<void> => {
      for (let ref = refs.pop(); ref; ref = refs.pop()) await this.files.verify(ref);
    };
    await Promise.all([lane(), lane()]);
  }

  texts(revisions: readonly Revision[]): Promise<(number: number) => string> {
    return this.places().open(
      this.files,
      revisions.flatMap(({ chunks }) => chunks),
    );
  }

  reviewOf({ number }: Pick<Revision, 'number'>): Review | undefined {
    return this.state.reviews.findLast(({ revisions }) => holds(revisions, number));
  }

  approvalOf(revision: Revision): Approval {
    if (holds(this.state.held, revision.number)) return 'quarantined';
    const outcome = this.reviewOf(revision)?.outcome;
    if (outcome) return outcome === 'rolled-back' || outcome === 'blocked' ? 'superseded' : outcome;
    if (holds(this.state.accepted, revision.number)) return 'passed-intake';
    return revision.findings?.some((finding) => finding.outcome === 'reject') ? 'rejected' : 'superseded';
  }

  /** The versions after this one that were ever accepted. */
  acceptedAfter(revision: Revision, catalog: Catalog): Revision[] {
    const history = catalog.versionsOf(revision);
    if (history.at(-1) === revision) return [];
    return history.filter(({ number }) => number > revision.number && holds(this.state.accepted, number));
  }

  /**
   * The later versions whose limits on access bind this one too. A supplier who takes a permission away need not wait for
   * a review, or for the end of a block.
   */
  bindingsOn(revision: Revision, catalog: Catalog): Revision[] {
    const history = catalog.versionsOf(revision);
    const isPending = (later: Revision): boolean =>
      holds(this.state.held, later.number) || (later === history.at(-1) && later.findings?.[0]?.rule === 'blocked');
    return history.filter(
      (later) =>
        later.number > revision.number &&
        (holds(this.state.accepted, later.number) || (isPending(later) && isSameSupplier(later, revision.arrival))),
    );
  }

  requireUnfrozen(): void {
    const { frozen } = this.state;
    if (frozen) throw new InputError(`${frozen.by} has frozen the knowledge base: ${frozen.reason}`);
  }

  /** Whether the requester may read a revision today, in whichever generation it is. */
  permits(requester: Requester, catalog: Catalog): (revision: Revision) => boolean {
    const own = this.state.restrictions.filter(({ tenant }) => tenant === requester.tenant);
    const restricted = groupBy(own, ({ id }) => id);
    return (revision) =>
      mayRead(revision.arrival, requester) &&
      (restricted.get(revision.id) ?? []).every((readers) => isAmong(readers, requester)) &&
      this.bindingsOn(revision, catalog).every(({ arrival }) => isAmong(arrival, requester));
  }

  restrictionsOn({ arrival, id }: Revision): Restriction[] {
    return this.state.restrictions.filter((one) => one.tenant === arrival.tenant && one.id === id);
  }

  blocksOn(tenant: string): Block[] {
    return this.state.blocks.filter((block) => block.tenant === undefined || block.tenant === tenant);
  }
}
