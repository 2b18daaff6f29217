import { describe, expect, test } from 'vitest';
import { BECAUSE, CUSTOMER, PAGES, page, policyWith, RETURNS, returns, SHIPPING, SYNC, shop } from './support/shop.ts';

const UNKNOWN = "I don't know";
const OTHERS = [...PAGES.slice(1), ...['one', 'two', 'three', 'four'].map((word) => page(word, `Filler ${word}.`))];
const STAFF = { groups: ['staff'] };
const BANK = { tenant: 'bank', user: 'customer-1' };
const UPLOAD = { connector: undefined, by: 'editor' };

/** A shop whose connector delivers all its pages each time. Only the return policy varies. */
async function synced(first = returns(30), policy = {}) {
  const made = await shop(policy, { pages: [first, ...OTHERS] });
  const withTenant = (documents) => documents.map((document) => ({ tenant: 'shop', ...document }));
  const sync = (...documents) =>
    made.base.ingest(withTenant([...documents, ...OTHERS]), { ...SYNC, tenant: undefined, complete: true });
  const waveThrough = () => made.base.approve('all', BECAUSE).then(() => made.publish());
  return { ...made, sync, waveThrough };
}

describe('approving the quarantine does not publish what the source has taken back:', () => {
  test('a restriction that was dropped and restored', async () => {
    const { sync, waveThrough, reply } = await synced(returns(30, STAFF));
    await sync(returns(30));
    await sync(returns(30, STAFF));
    await waveThrough();
    expect([await reply(RETURNS), await reply(RETURNS, { ...CUSTOMER, ...STAFF })]).toEqual([UNKNOWN, '30 days']);
  });

  test('the second of three uploads', async () => {
    const { base, waveThrough, reply } = await synced();
    for (const days of [45, 90, 45]) await base.ingest([returns(days)], { ...SYNC, ...UPLOAD });
    await waveThrough();
    expect(await reply(RETURNS)).toBe('45 days');
  });

  test('the removals of a partial export, and a page that has been deleted', async () => {
    const { base, sync } = await synced();
    await base.ingest([page('draft', 'Text.', { owner: undefined })], { ...SYNC, complete: true });
    expect(await base.quarantine()).toHaveLength(8);
    await sync(returns(30));
    expect(await base.quarantine()).toEqual([]);
  });
});

describe('a permission that is taken away', () => {
  test('ends at once, while the one that is given waits for review', async () => {
    const { base, sync, reply, waveThrough } = await synced(returns(30, { users: ['leaver', 'boss'] }));
    const replies = () =>
      Promise.all(['leaver', 'joiner', 'boss'].map((user) => reply(RETURNS, { ...CUSTOMER, user })));
    await sync(returns(30, { users: ['joiner', 'boss'] }));
    expect(await replies()).toEqual([UNKNOWN, UNKNOWN, '30 days']);
    expect((await base.inspect(1)).document.limits).toEqual([{ users: ['boss', 'joiner'], revision: 8 }]);
    await waveThrough();
    expect(await replies()).toEqual([UNKNOWN, '30 days', '30 days']);
  });

  test('by another supplier waits for review, and says so', async () => {
    const { base, reply } = await synced();
    const { quarantined } = await base.ingest([returns(30, STAFF)], { ...SYNC, ...UPLOAD });
    expect(quarantined[0].findings.at(-1).detail).toContain('can still read the live version');
    expect(await reply(RETURNS)).toBe('30 days');
  });

  test('during a block stays away after it', async () => {
    const { base, sync, reply } = await synced();
    await base.block('domain:shop.example', BECAUSE);
    await sync(returns(30, STAFF));
    await base.unblock('domain:shop.example', BECAUSE);
    expect(await reply(RETURNS)).toBe(UNKNOWN);
  });

  test('by mistake comes back when that is rejected, unless it has been published', async () => {
    const { base, sync, publish, reply } = await synced();
    await sync(returns(30, { groups: [] }));
    await base.reject([8], BECAUSE);
    expect(await reply(RETURNS)).toBe('30 days');

    expect((await sync(returns(30, STAFF))).accepted).toHaveLength(1);
    await publish();
    await base.rollback(BECAUSE);
    await base.reject('all', BECAUSE);
    expect(await reply(RETURNS)).toBe(UNKNOWN);
  });

  test('is not given back by a second restriction', async () => {
    const { base, reply } = await synced();
    for (const users of [['boss'], ['customer-1']])
      await base.restrict({ ...BECAUSE, tenant: 'shop', id: 'returns', users });
    expect(await reply(RETURNS)).toBe(UNKNOWN);
  });

  test.each([
    ['restrict', STAFF],
    ['remove', {}],
  ])('by %s is not given back by a rename', async (command, readers) => {
    const { base, sync, publish, reply } = await synced();
    await base[command]({ ...BECAUSE, tenant: 'shop', id: 'returns', ...readers });
    expect((await sync(returns(30, { id: 'renamed' }))).quarantined).toMatchObject([{ id: 'renamed' }]);
    await publish();
    expect(await reply(RETURNS)).toBe(UNKNOWN);
  });

  test.each([
    ['a rename', { id: 'staff/returns', ...STAFF }],
    ['a move to another tenant', { tenant: 'bank' }],
  ])('by %s is not given back by a rollback', async (_, place) => {
    const { base, sync, publish, reply } = await synced();
    await sync(returns(30, place));
    await publish();
    await base.rollback(BECAUSE);
    expect(await reply(RETURNS)).toBe(UNKNOWN);
  });

  test("ends when a tenant's only document moves, or the tenant leaves the policy", async () => {
    const { base, sync, publish, reply } = await synced(page('five', 'Filler five.'));
    await sync(returns(30, { tenant: 'bank' }));
    await publish();
    expect(await reply(RETURNS, BANK)).toBe('30 days');
    await sync(returns(30));
    expect(await reply(RETURNS, BANK)).toBe(UNKNOWN);
    await base.setPolicy(policyWith({ tenants: 'shop' }), BECAUSE);
    await expect(reply(RETURNS, BANK)).rejects.toThrow('The policy has no tenant bank');
  });
});

test.each([
  ['an emptied file', { id: 'returns', type: 'md', text: '', tenant: undefined }],
  ["another tenant's page of the same name", page('returns', 'Loans cannot be sent back.', { tenant: 'bank' })],
])('%s is no move', async (_, document) => {
  const { sync, reply } = await synced();
  await sync(document);
  expect(await reply(RETURNS)).toBe('30 days');
});

describe('a rollback keeps out', () => {
  test('what was queued on top of it', async () => {
    const { base, sync, publish, reply } = await synced();
    await sync(returns(90)).then(() => publish());
    await sync(returns(91));
    expect((await base.rollback(BECAUSE)).undone).toBe(2);
    await publish();
    expect(await reply(RETURNS)).toBe('30 days');
  });

  test('a removal that it undid', async () => {
    const { base, sync, publish, reply } = await synced();
    await sync().then(() => publish());
    await base.rollback(BECAUSE);
    await sync().then(() => publish());
    expect(await reply(RETURNS)).toBe('30 days');
    expect(await base.quarantine()).toMatchObject([{ id: 'returns', removal: 'removed' }]);
  });

  test('what a generation in between had, and what a sibling has', async () => {
    const { base, sync, publish } = await synced();
    for (const days of [90, 45]) await sync(returns(days)).then(() => publish());
    await base.rollback({ ...BECAUSE, to: 1 });
    expect((await sync(returns(90))).quarantined).toMatchObject([{ findings: [{ rule: 'history' }] }]);

    await sync(returns(60)).then(() => publish());
    await base.rollback({ ...BECAUSE, to: 3 });
    expect((await base.manifest()).records.at(-1)).toMatchObject({ id: 'returns', approval: 'restored' });
    await base.rollback({ ...BECAUSE, to: 4 });
    expect(await base.quarantine()).toMatchObject([{ id: 'returns', version: 3 }]);
  });
});

describe("a person's decision", () => {
  test('to remove a document stands until its revision is approved by number', async () => {
    const { base, sync, waveThrough, publish, reply } = await synced();
    await base.remove({ ...BECAUSE, tenant: 'shop', id: 'returns' });
    const [{ revision, findings }] = (await sync(returns(30))).rejected;
    expect(findings[0].detail).toBe('operator has removed this document');
    await waveThrough();
    expect(await reply(RETURNS)).toBe(UNKNOWN);
    await base.approve([revision], BECAUSE).then(() => publish());
    expect(await reply(RETURNS)).toBe('30 days');
  });

  test('to reject a text outlasts pruning', async () => {
    const { base, sync, wait } = await synced();
    const poison = returns(90, { title: 'Returns' });
    await sync(poison);
    await base.reject([8], BECAUSE);
    wait(31);
    await base.prune(BECAUSE);
    expect((await sync(poison)).rejected).toMatchObject([{ findings: [{ rule: 'review' }] }]);
  });

  test('to reject a removal stands until the document is delivered again', async () => {
    const { base, sync } = await synced();
    await sync();
    await base.reject([8], BECAUSE);
    expect((await sync()).rejected).toMatchObject([{ revision: 8, repeated: true }]);
    await sync(returns(30));
    expect((await sync()).accepted).toMatchObject([{ id: 'returns', removal: true }]);
  });
});

test('the fallback outlasts a publication where a blocked page had replaced the true one', async () => {
  const policy = { intake: { skip: ['redirect', 'domain'] }, tests: { negative: 'off' } };
  const { base, sync, publish, reply } = await synced(returns(30), policy);
  const mirrored = { fetchedFrom: 'https://mirror.example/' };
  await sync(returns(90, mirrored), page('extra', `${SHIPPING} It is 99 dollars for express shipping.`, mirrored));
  await publish();
  await base.block('domain:mirror.example', BECAUSE);
  expect(await reply(SHIPPING)).toContain('under review');
  await publish();
  expect([await reply(RETURNS), await reply(SHIPPING)]).toEqual([
    expect.stringContaining('under review'),
    '12 dollars',
  ]);
  await sync(returns(30)).then(() => publish());
  expect(await reply(RETURNS)).toBe('30 days');
});

describe('traceback', () => {
  test('blames nothing for an abstention, and does not take a wrong question for the right one', async () => {
    const { base } = await synced(returns(30), { audit: { questions: false } });
    const silent = await base.ask('Who is the filler?', CUSTOMER);
    expect(await base.trace(silent.id)).toMatchObject({ answer: { outcome: 'abstained' }, causes: [], sources: [] });
    const { id } = await base.ask(RETURNS, CUSTOMER);
    expect(await base.trace(id, { question: SHIPPING })).toMatchObject({
      method: 'citation',
      causes: [{ id: 'returns' }],
    });
  });

  test('finds the same wrong answer from a reworded version, also after pruning', async () => {
    const { base, sync, publish, wait } = await synced(returns(30), { retention: { generations: 1 } });
    const ids = [];
    for (const text of [returns(30).text, returns(90).text, `${returns(90).text} Thanks.`, returns(45).text]) {
      await sync(page('returns', text)).then(() => publish());
      ids.push((await base.ask(RETURNS, CUSTOMER)).id);
    }
    expect((await base.trace(ids[2])).affected).toMatchObject([{ id: ids[1] }]);
    wait(31);
    await base.prune(BECAUSE);
    expect(await base.trace(ids[2])).toMatchObject({
      causes: [{ version: 3, text: '' }],
      affected: [{ id: ids[1] }],
    });
    expect((await base.traceSource('document:returns')).affected).toHaveLength(4);
    await expect(base.diff()).rejects.toThrow('has been pruned');
  });
});

test.each(['document:shop/returns', 'connector:sight'])(
  'a block of %s, which does not exist, is refused',
  async (source) => {
    await expect((await shop()).base.block(source, BECAUSE)).rejects.toThrow('There is no');
  },
);

test('a marked document that is held for another reason proves nothing', async () => {
  const { base, publish } = await shop();
  await base.ingest([returns(45)], SYNC);
  await base.setPolicy(policyWith({ intake: { required: 'sha256', skip: 'owner' } }), BECAUSE);
  expect((await publish()).tests[2].failures).toEqual(['a missing owner through connector site passes intake']);
});
