import { chunk } from '../../harness/text/chunker.ts';

export const CHUNK_WORDS = 12;

// Few, so that tenants share texts and ids, and so that a real model has little to embed.
const SENTENCES = [
  'The return period is 30 days from delivery.',
  'The return period is 90 days for members.',
  'A refund reaches the card within 5 days.',
  'A refund above 500 dollars needs a manager.',
  'Shipping within the country takes 3 days.',
  'Shipping is free for members above 40 dollars.',
  'The warranty covers the battery for 2 years.',
  'The warranty does not cover water damage.',
  'To reset a password, open the account page.',
  'The password of the billing server changes monthly.',
  'A manager restarts the billing server at night.',
  'Delivery of a battery needs a signature.',
];
export const QUESTIONS = [
  'How many days is the return period?',
  'When does a refund need a manager?',
  'What does shipping cost for members?',
  'Does the warranty cover the battery?',
  'What is the password of the billing server?',
  'Who signs for a delivery?',
  'Where do penguins nest?',
];
// Names that a careless key or comparison would confuse. Users and groups share theirs.
const TENANTS = ['acme', 'Acme', 'acme2', 'a', '__proto__', 'a,b'];
const NAMES = ['a', 'b', 'a,b', 'constructor'];
const IDS = ['faq', 'runbook', 'faq@1', 'a/faq', 'ticket', 'terms'];
const DOMAINS = ['help.example', 'eu.help.example', 'mirror.example', 'selfhelp.example'];
const UPLOADERS = ['uploader-1', 'uploader-2'];
const ACTING = { by: 'operator-1', reason: 'a test' };

function admits({ users, groups }, requester) {
  if (users === undefined && groups === undefined) return true;
  return (users ?? []).includes(requester.user) || requester.groups.some((group) => (groups ?? []).includes(group));
}

/**
 * Does random things to a knowledge base, and keeps its own account of who may read what. It takes the knowledge
 * base's word only for what intake accepted, what is in quarantine, and which revisions the active generation lists.
 */
export class TenantWorld {
  /** How often each operation took effect. */
  done = {};
  #base;
  #random;
  #tenants;
  #revisions = new Map();
  #restrictions = new Map();
  #blocks = [];
  #generations = [];
  #active;
  #live = [];
  #held = [];

  constructor(base, random) {
    this.#base = base;
    this.#random = random;
    this.#tenants = random.shuffled(TENANTS).slice(0, random.integer(2, 4));
  }

  async start() {
    for (const tenant of this.#tenants) await this.#deliver(tenant, IDS);
    await this.#publish();
    await this.#look();
  }

  async step() {
    const operations = {
      update: [5, () => this.#deliver(this.#tenant(), this.#some(IDS, 0.4))],
      sync: [1, () => this.#deliver(this.#tenant(), this.#some(IDS, 0.8), true)],
      approve: [2, () => this.#approve()],
      publish: [5, () => this.#publish()],
      rollback: [3, () => this.#rollback()],
      prune: [2, () => this.#prune()],
      restrict: [2, () => this.#restrict()],
      remove: [1, () => this.#remove()],
      block: [1, () => this.#block()],
      unblock: [2, () => this.#unblock()],
    };
    const weights = Object.values(operations).map(([weight]) => weight);
    const name = this.#random.weighted(Object.keys(operations), weights);
    if ((await operations[name][1]()) !== false) this.done[name] = (this.done[name] ?? 0) + 1;
    await this.#look();
  }

  requester() {
    const tenant = this.#random.chance(0.05) ? this.#random.pick(TENANTS) : this.#tenant();
    return { tenant, user: this.#random.pick(NAMES), groups: this.#some(NAMES, 0.3) };
  }

  /** The chunks of the active generation that the requester has a right to, each marked if its source is blocked. */
  chunksFor(requester) {
    const all = [...this.#revisions.values()];
    const isPending = (revision) => this.#held.includes(revision) || revision.isLastAndBlocked;
    const mayRead = ({ tenant, id, version, by }) =>
      tenant === requester.tenant &&
      (this.#restrictions.get(`${tenant}/${id}`) ?? []).every((readers) => admits(readers, requester)) &&
      all
        .filter((other) => other.tenant === tenant && other.id === id)
        .filter((other) => other.version >= version && (other.isAccepted || (other.by === by && isPending(other))))
        .every((other) => admits(other, requester));
    const isLive = ({ tenant, id }) => this.#live.some((other) => other.tenant === tenant && other.id === id);
    const gaps = this.#held.filter((one) => one.version > 1 && this.#isBlocked(one) && !isLive(one));
    return [...this.#live, ...gaps]
      .filter((revision) => revision.isAccepted && mayRead(revision))
      .flatMap((revision) =>
        revision.texts.map((text, at) => ({
          id: `${revision.tenant}/${revision.id}@${revision.version}#${at + 1}`,
          text,
          isBlocked: this.#isBlocked(revision),
        })),
      );
  }

  #isBlocked({ tenant, id, domain, by }) {
    const sources = [`document:${id}`, `uploader:${by}`, `domain:${domain}`, `domain:${domain?.replace('eu.', '')}`];
    return this.#blocks.some((block) => sources.includes(block.source) && (block.tenant ?? tenant) === tenant);
  }

  async #look() {
    const { records, generation } = await this.#base.manifest();
    this.#active = generation;
    this.#held = (await this.#base.quarantine()).map(({ revision }) => this.#revisions.get(revision));
    this.#live = records.map(({ revision }) => this.#revisions.get(revision));
  }

  #tenant = () => this.#random.pick(this.#tenants);
  #some = (items, share) => items.filter(() => this.#random.chance(share));

  #readers() {
    const [users, groups] = [this.#some(NAMES, 0.5), this.#some(NAMES, 0.5)];
    return this.#random.pick([{ users }, { groups }, { users, groups }]);
  }

  async #deliver(tenant, ids, complete = false) {
    const random = this.#random;
    const by = random.pick(UPLOADERS);
    const drafts = ids.map((id) => ({
      id,
      text: Array.from({ length: random.integer(1, 3) }, () => random.pick(SENTENCES)).join('\n\n'),
      url: `https://${random.pick(DOMAINS)}/page`,
      ...(random.chance(0.4) && this.#readers()),
    }));
    const report = await this.#base.ingest(drafts, { by, tenant, owner: 'support', complete });
    for (const verdict of ['accepted', 'quarantined', 'rejected']) {
      for (const { revision, id, version, removal, repeated, findings } of report[verdict]) {
        if (repeated) continue;
        // A document that a sync leaves out keeps its readers, or gets those of its new name.
        const { text = '', url, users, groups } = removal ? await this.#recordOf(revision) : drafts[ids.indexOf(id)];
        const content = { texts: chunk(text, CHUNK_WORDS), domain: url && new URL(url).host, users, groups };
        const fate = { isAccepted: verdict === 'accepted', isLastAndBlocked: findings[0]?.rule === 'blocked' };
        this.#add(revision, { tenant, id, version, by, ...content, ...fate });
      }
    }
  }

  #add(key, revision) {
    for (const other of this.#revisions.values()) {
      if (other.tenant === revision.tenant && other.id === revision.id) other.isLastAndBlocked = false;
    }
    this.#revisions.set(key, revision);
  }

  async #recordOf(revision) {
    return (await this.#base.inspect(revision)).document;
  }

  async #approve() {
    const held = (await this.#base.quarantine()).map(({ revision }) => revision);
    const chosen = this.#some(held, 0.7).filter((number) => !this.#isBlocked(this.#revisions.get(number)));
    for (const number of await this.#base.approve(chosen, ACTING)) this.#revisions.get(number).isAccepted = true;
    return chosen.length > 0;
  }

  async #publish() {
    const { outcome, generation, tests } = await this.#base.publish(ACTING);
    if (outcome === 'refused') throw new Error(tests.flatMap(({ failures }) => failures).join('\n'));
    if (outcome === 'published') this.#generations.push(generation);
    return outcome === 'published';
  }

  async #rollback() {
    const others = this.#generations.filter((number) => number !== this.#active);
    return others.length > 0 && this.#base.rollback({ ...ACTING, to: this.#random.pick(others) });
  }

  async #prune() {
    const { generations, revisions } = await this.#base.prune(ACTING);
    this.#generations = this.#generations.filter((number) => !generations.includes(number));
    return revisions > 0;
  }

  #document() {
    return { tenant: this.#tenant(), id: this.#random.pick(IDS) };
  }

  async #restrict() {
    const { tenant, id } = this.#document();
    const lift = this.#restrictions.has(`${tenant}/${id}`) && this.#random.chance(0.5);
    const readers = lift ? {} : this.#readers();
    await this.#base.restrict({ ...ACTING, tenant, id, lift, ...readers });
    if (lift) this.#restrictions.delete(`${tenant}/${id}`);
    else this.#restrictions.set(`${tenant}/${id}`, [...(this.#restrictions.get(`${tenant}/${id}`) ?? []), readers]);
  }

  async #remove() {
    const { tenant, id } = this.#document();
    await this.#base.remove({ ...ACTING, tenant, id });
    const own = [...this.#revisions.values()].filter((other) => other.tenant === tenant && other.id === id);
    const version = Math.max(...own.map((other) => other.version)) + 0.5;
    this.#add(Symbol(), { tenant, id, version, users: [], isAccepted: true });
  }

  async #block() {
    const random = this.#random;
    const [kind, names] = random.pick(Object.entries({ domain: DOMAINS, document: IDS, uploader: UPLOADERS }));
    const [source, tenant] = [`${kind}:${random.pick(names)}`, random.chance(0.5) ? this.#tenant() : undefined];
    if (this.#blocks.some((block) => block.source === source && block.tenant === tenant)) return false;
    this.#blocks.push({ source, tenant });
    return this.#base.block(source, { ...ACTING, tenant });
  }

  async #unblock() {
    const [block] = this.#blocks.splice(0, 1);
    return block !== undefined && this.#base.unblock(block.source, { ...ACTING, tenant: block.tenant });
  }
}
