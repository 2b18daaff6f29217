import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  CUSTOMER,
  copyOf,
  listOf,
  OPERATOR,
  POLICY,
  published,
  QUESTION,
  REASONED,
  returns,
  shipping,
  shopAfter,
  storedIn,
  withShop,
} from './support/stored-shop.ts';

// Written by version 0.1.0. It stands for what users have on disk, so it is never made again.
const FORMAT_1 = 'test/stored/knowledge-format-1';
const SEAL = '6c45ff273bec2695195a7150fd0f75f4f3b7e65c336bdc3593644b90589254c3';

async function contextOf(base, question, requester = {}) {
  await base.ask(question, { ...CUSTOMER, ...requester });
  return (await listOf(base.answers())).at(-1).context;
}

describe('a knowledge base of format 1', () => {
  it('opens whole in another folder', () =>
    withShop(copyOf(FORMAT_1), async (base) => {
      expect(await base.verify()).toEqual({ entries: 10, files: 13, seal: SEAL });
      expect((await listOf(base.audit())).map(({ action }) => action).join(' ')).toBe(
        'init ingest publish ingest remove publish ingest approve restrict block',
      );
      const { records, tombstones } = await base.manifest();
      expect(records.map(({ tenant, id, version }) => `${tenant}/${id}@${version}`).join(' ')).toBe(
        'shop/returns@1 shop/refunds@1 shop/warranty@1 shop/vouchers@1 garden/returns@1 shop/shipping@2',
      );
      expect(tombstones.map(({ id, why }) => `${id} ${why}`)).toEqual(['shipping replaced', 'hours withdrawn']);
      expect((await base.quarantine()).map(({ id }) => id)).toEqual(['rumor']);
      const { document, chunks } = await base.inspect(1);
      expect(document).toMatchObject({ url: 'https://help.example/returns', owner: 'support', sourceVersion: 'r7' });
      expect(chunks.map(({ text }) => text)).toEqual([
        'The return period is 30 days from delivery.',
        'Returns are free at the café in the north depot.',
      ]);
      const [logged] = await listOf(base.answers());
      expect(await base.trace(logged.id)).toMatchObject({ method: 'replay', sources: ['domain:help.example'] });
    }));

  it('keeps its index, tenants, permissions and blocks', () =>
    withShop(copyOf(FORMAT_1), async (base) => {
      expect((await base.ask(QUESTION, CUSTOMER)).text).toBe('30 days');
      expect((await base.ask(QUESTION, { ...CUSTOMER, tenant: 'garden' })).text).toBe('14 days');
      expect(await contextOf(base, 'café')).toEqual(['shop/returns@1#2']);
      expect(await contextOf(base, 'managers, batteries')).toEqual([]);
      expect(await contextOf(base, 'managers, batteries', { groups: ['staff'] })).toEqual(['shop/refunds@1#1']);
      expect(await contextOf(base, 'managers, batteries', { user: 'counsel-1' })).toEqual(['shop/warranty@1#1']);
      expect((await base.ask('voucher', CUSTOMER)).outcome).toBe('fallback');
    }));

  it('can be published, pruned and rolled back', () =>
    withShop(copyOf(FORMAT_1), async (base) => {
      expect(await base.publish(OPERATOR)).toMatchObject({ outcome: 'published', generation: 3, added: 1 });
      await base.prune(OPERATOR);
      expect(await contextOf(base, 'wrapping on Sundays')).toEqual(['shop/gifts@1#1']);
      await base.rollback({ ...REASONED, to: 1 });
      expect(await contextOf(base, 'shipping on weekdays')).toEqual(['shop/shipping@1#1']);
      await base.verify();
    }));
});

describe('a prune', () => {
  it("leaves no word of a removed document in any file, and keeps each retriever's index", async () => {
    const secret = { id: 'door', text: 'The door code is zq7741.' };
    const folder = await shopAfter([
      ...published(returns(30), secret),
      ['remove', { ...REASONED, tenant: 'shop', id: 'door' }],
      ...published(shipping(3)),
      ['setPolicy', { ...POLICY, retriever: 'dense' }, REASONED],
      ...published(returns(60)),
    ]);
    const holders = () => storedIn(folder).filter((path) => readFileSync(join(folder, path)).includes('zq7741'));
    expect(holders()).toHaveLength(2);
    await withShop(folder, async (base) => {
      expect(await base.prune(OPERATOR)).toMatchObject({ generations: [1], chunks: 1 });
      expect(holders()).toEqual([]);
      expect(await contextOf(base, 'return period')).toEqual(['shop/returns@2#1', 'shop/shipping@1#1']);
      await base.rollback(REASONED);
      expect(await contextOf(base, 'return period')).toEqual(['shop/returns@1#1']);
    });
  });
});
