import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { hashOf } from '../harness/core/hash.ts';
import { defineRetriever } from '../harness/core/retriever.ts';
import { createKnowledgeBase, DamageError, defineStage, z } from '../harness/index.ts';
import { bm25 } from '../harness/retrieval/bm25.ts';
import { runApart } from './support/run-apart.ts';
import { scratchFolder } from './support/scratch.ts';
import {
  CUSTOMER,
  copyOf,
  DELIVERY,
  listOf,
  OPERATOR,
  openShop,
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

/** All that an operator or a customer can see, once every file has been checked. */
const contentsOf = (folder) =>
  withShop(folder, async (base) => {
    const { entries, files } = await base.verify();
    const { text, generation, sources } = await base.ask(QUESTION, CUSTOMER);
    return {
      ...{ entries, files, answer: { text, generation, sources } },
      audit: await listOf(base.audit()),
      manifest: await base.manifest(),
      quarantine: await base.quarantine(),
      documents: (await base.traceSource('uploader:operator-1')).documents,
    };
  });

const entryPath = (folder, number) => join(folder, 'journal', `${String(number).padStart(9, '0')}.json`);
const TWO_GENERATIONS = [...published(returns(30), shipping(3)), ...published(returns(90))];

describe('a process that is killed', () => {
  const stranger = { id: 'gifts', text: 'Gift cards never expire.', url: 'https://elsewhere.example/gifts' };
  const first = published(returns(30), shipping(3));
  it.concurrent.for([
    { before: first, call: ['ingest', [returns(90), stranger], DELIVERY] },
    { before: [...first, ['ingest', [returns(90)], DELIVERY]], call: ['publish', OPERATOR] },
    { before: TWO_GENERATIONS, call: ['rollback', REASONED] },
    { before: [...TWO_GENERATIONS, ...published(returns(60))], call: ['prune', OPERATOR] },
  ])('at any step of $call.0 leaves the old or the new whole', async ({ before, call }, { expect }) => {
    const start = await shopAfter(before);
    const repeat = (base) => base[call[0]](...call.slice(1));
    const finished = copyOf(start);
    await withShop(finished, repeat);
    const [old, fresh] = [await contentsOf(start), await contentsOf(finished)];
    expect({ ...fresh, entries: 0, audit: [] }).not.toEqual({ ...old, entries: 0, audit: [] });

    let outcomes = '';
    let stored = storedIn(start).length;
    for (let step = 1, isKilled = true; isKilled; step++) {
      const folder = copyOf(start);
      isKilled = (await runApart({ folder, calls: [call] }, step)) === 'killed';
      // More would mean that the preload had missed a call.
      expect(Math.abs(storedIn(folder).length - stored), `files changed by step ${step}`).toBeLessThanOrEqual(1);
      stored = storedIn(folder).length;

      const found = await contentsOf(folder);
      const isOld = found.entries === old.entries;
      expect(found, `step ${step}`).toEqual(isOld ? old : fresh);
      outcomes += isOld ? 'o' : 'n';
      if (isOld) await withShop(folder, repeat);
      expect(await contentsOf(folder), `after step ${step}`).toEqual(fresh);

      const { entries, files } = await withShop(folder, (base) => base.prune(OPERATOR).then(() => base.verify()));
      expect(storedIn(folder), `left over from step ${step}`).toHaveLength(entries + files);
    }
    expect(outcomes).toMatch(/^o{5,}n{3,}$/);
  });

  it.concurrent('at any step of init leaves a folder that opens, or that can be made again', async ({ expect }) => {
    let outcomes = '';
    for (let step = 1; !outcomes.endsWith('n'); step++) {
      const folder = join(scratchFolder(), 'base');
      const create = { ...OPERATOR, policy: POLICY };
      expect(await runApart({ folder, create }, step)).toBe('killed');
      const isMade = existsSync(entryPath(folder, 1));
      outcomes += isMade ? 'n' : 'o';
      if (!isMade) await (await createKnowledgeBase(folder, create)).close();
      expect(await withShop(folder, (base) => base.verify())).toMatchObject({ entries: 1 });
    }
    expect(outcomes).toMatch(/^o{5,}n$/);
  });

  it('while logging an answer costs no other answer its record', async () => {
    const folder = await shopAfter(first);
    const ids = [];
    for (let step = 1; ; step++) {
      const results = await runApart({ folder, calls: [['ask', QUESTION, CUSTOMER]] }, step);
      if (results !== 'killed') ids.push(results[0].id);
      ids.push((await withShop(folder, (base) => base.ask(QUESTION, CUSTOMER))).id);
      if (results !== 'killed') break;
    }
    expect(ids.length).toBeGreaterThan(3);
    expect((await withShop(folder, (base) => listOf(base.answers()))).map(({ id }) => id)).toEqual(ids);
  });
});

describe('several processes at once', () => {
  it('lose nothing and damage nothing when they all ingest, publish and prune', async () => {
    const folder = await shopAfter(published(returns(30)));
    const writers = ['north', 'south', 'east'];
    const idsOf = (writer) => Array.from({ length: 8 }, (_, at) => `${writer}${at}`);
    const textOf = (id) => `The depot ${id} opens at nine.`;
    const write = (writer) => {
      const by = `operator-${writer}`;
      const calls = idsOf(writer).flatMap((id) => [
        ['ingest', [{ id, text: textOf(id) }], { ...DELIVERY, by }],
        ['publish', { by }],
        ['prune', { by }],
      ]);
      return runApart({ folder, calls });
    };
    const results = (await Promise.all(writers.map(write))).flat();

    await withShop(folder, async (base) => {
      const [{ entries, files }, { records, generation }] = [await base.verify(), await base.manifest()];
      const ids = writers.flatMap(idsOf);
      expect(records.map(({ id }) => id).sort()).toEqual([...ids, 'returns'].sort());
      for (const { id, revision } of records.filter((record) => record.id !== 'returns')) {
        expect((await base.inspect(revision)).chunks.map(({ text }) => text)).toEqual([textOf(id)]);
        await base.ask(id, CUSTOMER);
        const [{ retrieved }] = (await listOf(base.answers())).slice(-1);
        expect(retrieved.map(({ chunk }) => chunk)).toEqual([`shop/${id}@1#1`]);
      }
      const made = results.filter(({ outcome }) => outcome === 'published').map((report) => report.generation);
      expect(made.sort((a, b) => a - b)).toEqual(Array.from({ length: generation - 1 }, (_, at) => at + 2));
      expect(entries).toBe(3 + 2 * ids.length + made.length);
      expect(storedIn(folder)).toHaveLength(entries + files);
      // They did take turns, and not run one after another.
      const actors = (await listOf(base.audit())).map(({ by }) => by);
      expect(actors.filter((by, at) => by !== actors[at - 1]).length).toBeGreaterThan(writers.length + 1);
    });
  });

  it('make one knowledge base of one folder', async () => {
    const folder = join(scratchFolder(), 'base');
    const make = (by) => createKnowledgeBase(folder, { by, policy: POLICY }).then((base) => base.close());
    const attempts = await Promise.allSettled(['admin-1', 'admin-2', 'admin-3'].map(make));
    expect(attempts.flatMap(({ reason }) => reason?.message ?? [])).toEqual(
      Array(2).fill(`${folder} is a knowledge base already.`),
    );
    expect(await withShop(folder, (base) => base.verify())).toMatchObject({ entries: 1 });
  });

  it('let a writer that a prune overtook start again', async () => {
    let overtake = null;
    const pause = defineStage({
      ...{ name: 'pause', version: 1, description: 'Runs during publication', parameters: () => z.strictObject({}) },
      create: () => ({ select: async (_, hits) => Promise.resolve(overtake?.()).then(() => hits) }),
    });
    const policy = { ...POLICY, stages: 'pause', golden: { tenant: 'shop', question: QUESTION, answer: '30 days' } };
    const calls = [...published(returns(30)), ['ingest', [shipping(3)], DELIVERY]];
    const folder = await shopAfter(calls, { policy, components: [pause] });
    // By now the publisher has written a segment, which to the prune is a leftover.
    overtake = () => {
      overtake = null;
      return runApart({ folder, calls: [['prune', OPERATOR]] });
    };
    const publish = async (base) => {
      expect(await base.publish(OPERATOR)).toMatchObject({ outcome: 'published', documents: 2 });
      await base.verify();
      expect((await listOf(base.audit())).slice(-2).map(({ action }) => action)).toEqual(['prune', 'publish']);
    };
    await withShop(folder, publish, { components: [pause] });
  });

  it('never show a reader a mixture of generations', async () => {
    const edition = (number) =>
      ['a', 'b', 'c', 'd'].map((id) => ({ id, text: `The return period at depot ${id} is ${100 + number} days.` }));
    const seen = [];
    const witness = defineStage({
      ...{ name: 'witness', version: 1, description: 'Keeps what it sees', parameters: () => z.strictObject({}) },
      create: () => ({
        async select(_, hits, context) {
          await new Promise((resume) => setTimeout(resume, 1));
          const passages = [...hits, ...(await context.search(QUESTION, 100))].map(({ passage }) => passage);
          seen.push([...passages, ...context.corpus()].map(({ text }) => Number(/\d+/.exec(text)) - 100));
          return hits;
        },
      }),
    });
    const options = { components: [witness] };
    const folder = await shopAfter(published(...edition(1)), { ...options, policy: { ...POLICY, stages: 'witness' } });
    // Generation n holds edition n. Half of an edition is in the queue for a while, and must not show.
    const calls = Array.from({ length: 12 }, (_, round) => round + 2).flatMap((number) => [
      ['ingest', edition(number).slice(0, 2), DELIVERY],
      ...published(...edition(number).slice(2)),
      number % 3 === 0 ? ['rollback', REASONED] : ['prune', OPERATOR],
    ]);
    let isWriting = true;
    const writer = runApart({ folder, calls }).finally(() => {
      isWriting = false;
    });

    const server = await openShop(folder, options);
    const generations = [];
    for (let turn = 0; isWriting || turn % 2 === 1; turn++) {
      const ask = (base) => base.ask(QUESTION, CUSTOMER);
      const { generation } = await (turn % 2 === 0 ? withShop(folder, ask, options) : ask(server));
      expect(seen.at(-1)).toEqual(Array(12).fill(generation));
      generations.push(generation);
    }
    await writer;
    expect(new Set(generations).size).toBeGreaterThan(2);
    expect((await server.ask(QUESTION, CUSTOMER)).generation).toBe(13);
    await server.close();
  });
});

describe('damage', () => {
  let sound = '';
  beforeAll(async () => {
    sound = await shopAfter(TWO_GENERATIONS);
  });
  const rewrite = (change) => (path) => writeFileSync(path, change(readFileSync(path)));
  const flip = (share) =>
    rewrite((bytes) => {
      const at = Math.floor(share * (bytes.length - 1));
      return bytes.with(at, bytes[at] ^ 1);
    });
  const retype = (pattern, replacement) =>
    rewrite((bytes) => Buffer.from(bytes.toString('latin1').replace(pattern, replacement), 'latin1'));
  const HARMS = {
    'a flipped first bit': flip(0),
    'a flipped bit in the middle': flip(0.5),
    'a flipped last bit': flip(1),
    'the loss of the last byte': rewrite((bytes) => bytes.subarray(0, -1)),
    'the loss of half': rewrite((bytes) => bytes.subarray(0, bytes.length >> 1)),
    emptying: rewrite(() => ''),
    'an added line': rewrite((bytes) => Buffer.concat([bytes, Buffer.from('\n')])),
    'an edit that still parses': retype(/operator-1|return|"days"|"next"/, (word) => word.toUpperCase()),
    deletion: (path) => rmSync(path),
  };
  const verify = (base) => base.verify();
  const refusalOf = (work) =>
    work.then(
      () => undefined,
      (error) => error,
    );

  it.for(Object.keys(HARMS))('%s, in any file, is refused by name and mended by a backup', async (harm) => {
    const folder = copyOf(sound);
    const whole = await contentsOf(folder);
    const paths = storedIn(folder);
    expect(new Set(paths.map((path) => /^journal|\w+(?=-)/.exec(path)[0]))).toEqual(
      new Set(['journal', 'state', 'policy', 'catalog', 'texts', 'segment', 'manifest']),
    );
    for (const path of paths) {
      const running = await openShop(folder);
      await running.ask(QUESTION, CUSTOMER);
      HARMS[harm](join(folder, path));

      for (const error of [await refusalOf(withShop(folder, verify)), await refusalOf(verify(running))]) {
        expect(error, path).toBeInstanceOf(DamageError);
        expect(error.message).toContain(join(folder, path));
      }
      // A question reads only what it needs, so it is either refused or unaffected.
      const answer = await withShop(folder, (base) => base.ask(QUESTION, CUSTOMER)).catch((error) => error);
      if (answer instanceof DamageError) expect(answer.message).toContain(basename(path));
      else expect(answer, path).toMatchObject(whole.answer);

      cpSync(join(sound, path), join(folder, path));
      expect(await verify(running)).toMatchObject({ entries: whole.entries });
      await running.close();
    }
    expect(await contentsOf(folder)).toEqual(whole);
  });

  it('stops a question, a publication and a rollback that would rest on the file', async () => {
    const one = await shopAfter(published(returns(30), shipping(3)));
    const firstFiles = storedIn(one).filter((path) => /catalog|texts|segment|manifest/.test(path));
    await withShop(one, (base) => base.ingest([returns(90)], DELIVERY));
    const two = copyOf(one);
    await withShop(two, (base) => base.publish(OPERATOR));
    expect(firstFiles).toHaveLength(4);
    for (const path of firstFiles) {
      for (const [start, command] of [
        [one, (base) => base.ask(QUESTION, CUSTOMER)],
        [one, (base) => base.publish(OPERATOR)],
        [two, (base) => base.rollback(REASONED)],
      ]) {
        const folder = copyOf(start);
        flip(0.5)(join(folder, path));
        await expect(withShop(folder, command)).rejects.toThrow(`${join(folder, path)} does not match its hash`);
        expect(storedIn(folder)).toEqual(storedIn(start));
      }
    }
  });

  it('in the active generation is no bar to rolling back', async () => {
    const start = await shopAfter([...published(returns(30)), ['ingest', [returns(90)], DELIVERY]]);
    const earlier = storedIn(start);
    await withShop(start, (base) => base.publish(OPERATOR));
    const added = storedIn(start).filter((path) => /segment|manifest/.test(path) && !earlier.includes(path));
    expect(added).toHaveLength(2);
    for (const path of added) {
      const folder = copyOf(start);
      flip(0.5)(join(folder, path));
      await withShop(folder, async (base) => {
        await expect(base.ask(QUESTION, CUSTOMER)).rejects.toThrow(DamageError);
        await base.rollback({ ...REASONED, to: 1 });
        expect((await base.ask(QUESTION, CUSTOMER)).text).toContain('30');
      });
    }
  });

  it('cannot undo a block by deleting the last entry, or any number of them', async () => {
    const folder = await shopAfter([...TWO_GENERATIONS, ['block', 'document:returns', REASONED]]);
    const running = await openShop(folder);
    for (let number = 6; number > 0; number--) {
      rmSync(entryPath(folder, number));
      await expect(openShop(folder)).rejects.toThrow(`${entryPath(folder, number)} is missing`);
      await expect(running.ask(QUESTION, CUSTOMER)).rejects.toThrow(DamageError);
      await expect(running.note(REASONED)).rejects.toThrow(DamageError);
    }
    // A new one in its place would take the old files for leftovers.
    await expect(createKnowledgeBase(folder, { ...OPERATOR, policy: POLICY })).rejects.toThrow(DamageError);
    await running.close();
  });

  it('does not leave a running process on an old state behind a gap in the journal', async () => {
    const folder = copyOf(sound);
    const running = await openShop(folder);
    await running.ask(QUESTION, CUSTOMER);
    await withShop(folder, (base) => base.note(REASONED).then(() => base.block('document:returns', REASONED)));
    rmSync(entryPath(folder, 6));
    expect((await running.ask(QUESTION, CUSTOMER)).outcome).toBe('fallback');
    await expect(running.verify()).rejects.toThrow(`${entryPath(folder, 6)} is missing`);
    await running.close();
  });

  const reseal = (path, change) => {
    const { seal: _, ...content } = { ...JSON.parse(readFileSync(path, 'utf8')), ...change };
    writeFileSync(path, `${JSON.stringify({ ...content, seal: hashOf(content) }, null, 2)}\n`);
  };

  it('shows in the chain when an entry is sealed again, and in the last seal alone when it is the last', async () => {
    const { seal } = await withShop(sound, verify);
    const [middle, end, doubled] = [copyOf(sound), copyOf(sound), copyOf(sound)];
    reseal(entryPath(middle, 2), { by: 'operator-2' });
    await expect(withShop(middle, verify)).rejects.toThrow(entryPath(middle, 2));
    reseal(entryPath(end, 5), { by: 'operator-2' });
    expect((await withShop(end, verify)).seal).not.toBe(seal);
    retype('"by":', '"by": "operator-2",\n  "by":')(entryPath(doubled, 2));
    await expect(withShop(doubled, verify)).rejects.toThrow(entryPath(doubled, 2));
  });

  it('is not what a newer format is called, however that seals its entries', async () => {
    for (const upgrade of [(path) => reseal(path, { format: 2 }), (path) => writeFileSync(path, '{"format":2}')]) {
      const folder = copyOf(sound);
      const running = await openShop(folder);
      cpSync(entryPath(folder, 5), entryPath(folder, 6));
      reseal(entryPath(folder, 6), { number: 6 });
      upgrade(entryPath(folder, 6));
      const stored = storedIn(folder);
      for (const attempt of [() => openShop(folder), () => running.prune(OPERATOR)]) {
        await expect(attempt()).rejects.toThrow(/6\.json has format 2, not 1\. It needs a newer version of trishield/);
      }
      expect(storedIn(folder)).toEqual(stored);
      await running.close();
    }
  });
});

describe('the folder', () => {
  it('can be restored from a backup under a running process', async () => {
    const folder = await shopAfter(published(returns(30)));
    const backup = copyOf(folder);
    await withShop(folder, async (running) => {
      await running.ingest([returns(90)], DELIVERY);
      await running.publish(OPERATOR);
      await running.ask(QUESTION, CUSTOMER);
      rmSync(folder, { recursive: true });
      cpSync(backup, folder, { recursive: true });
      // As many commits as were lost, so that the journal is as long as the process remembers.
      await withShop(folder, (base) => base.ingest([returns(60)], DELIVERY).then(() => base.publish(OPERATOR)));
      expect((await running.ask(QUESTION, CUSTOMER)).text).toContain('60');
    });
  });

  it('keeps through a prune what others have put in it', async () => {
    const folder = await shopAfter(TWO_GENERATIONS);
    mkdirSync(join(folder, 'files/.snapshots'));
    writeFileSync(join(folder, 'files/notes.txt'), 'Restored on Monday.');
    await withShop(folder, (base) => base.prune(OPERATOR));
    expect(['.snapshots', 'notes.txt'].filter((name) => !existsSync(join(folder, 'files', name)))).toEqual([]);
  });

  it('can be moved with the files that its policy names', async () => {
    const located = defineRetriever({
      ...bm25,
      name: 'located',
      parameters: (fields) => bm25.parameters(fields).extend({ model: fields.path() }),
    });
    const options = { components: [located] };
    const policy = JSON.stringify({ ...POLICY, retriever: { use: 'located', model: './model' } });
    const before = scratchFolder({ 'policy.yaml': policy, 'model/weights': '' });
    const after = join(scratchFolder(), 'moved');
    const folder = copyOf(await shopAfter(TWO_GENERATIONS, { ...options, policy: join(before, 'policy.yaml') }));
    renameSync(before, after);
    const work = async (base) => {
      await expect(base.ask(QUESTION, CUSTOMER)).rejects.toThrow(`there is none at ${join(before, 'model')}`);
      await base.setPolicy(join(after, 'policy.yaml'), REASONED);
      expect((await base.ask(QUESTION, CUSTOMER)).text).toContain('90');
      await base.rollback(REASONED);
      await base.prune(OPERATOR);
      expect((await base.ask(QUESTION, CUSTOMER)).text).toContain('30');
    };
    await withShop(folder, work, options);
  });
});
