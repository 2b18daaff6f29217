import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readCorpus } from '../datasets/files/corpus.ts';
import { readLines } from '../harness/core/reading.ts';
import { parquetRows } from '../harness/formats/parquet.ts';
import { chunk } from '../harness/text/chunker.ts';
import { describeWithReferenceData, referencePath } from './support/reference-data.ts';
import { jsonLines, scratchFolder } from './support/scratch.ts';

async function all(items) {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

const read = (name, content) => all(readCorpus(join(scratchFolder({ [name]: content }), name)));

const DOCUMENTS = [
  { id: '1', title: 'Orrin Head', text: 'Zoë built it, in 1871; it is "old".' },
  { id: '2', title: 'Lamp', text: 'It turns.' },
];
const CSV = 'id,title,text\n1,Orrin Head,"Zoë built it, in 1871; it is ""old""."\n2,Lamp,It turns.\n';
const packed = (pack) => jsonLines(DOCUMENTS.map(({ id, title, text }) => ({ id, contents: pack(title, text) })));
const parquet = () =>
  parquetWriteBuffer({
    rowGroupSize: 1,
    columnData: [
      { name: '_id', data: [1n, 2n], type: 'INT64' },
      ...['title', 'text'].map((name) => ({ name, data: DOCUMENTS.map((row) => row[name]), type: 'STRING' })),
    ],
  });

test.each([
  ['corpus.jsonl', jsonLines(DOCUMENTS)],
  ['corpus.jsonl.gz', gzipSync(jsonLines(DOCUMENTS))],
  ['lines.json', jsonLines(DOCUMENTS)],
  ['wiki_00', jsonLines([...DOCUMENTS, { id: '3', title: 'A redirect', text: '' }])],
  ['list.json', JSON.stringify(DOCUMENTS, null, 1)],
  ['by-id.json', JSON.stringify(Object.fromEntries(DOCUMENTS.map(({ id, ...rest }) => [id, rest])))],
  ['flashrag.jsonl', packed((title, text) => `"${title}"\n${text}`)],
  ['pyserini.jsonl', packed((title, text) => `${title}\t${text}`)],
  ['corpus.parquet', Buffer.from(parquet())],
  ['corpus.csv', CSV],
  ['CORPUS.CSV.GZ', gzipSync(CSV)],
  ['dpr.tsv', Papa.unparse(DOCUMENTS, { delimiter: '\t', columns: ['id', 'text', 'title'] })],
  ['semicolons.csv', `\ufeffsep=;\r\n${Papa.unparse(DOCUMENTS, { delimiter: ';' })}`],
  ['old-mac.csv', CSV.replaceAll('\n', '\r')],
  ['titled.csv', `"Our passages, 2024",,\n,,\n${CSV.replace('id,title,text', ' Doc ID ,TITLE,Text')},,\n \n`],
  ['typed.csv', CSV.replace(',"Zoë', ', "Zoë').replace('."\n', '." \n')],
  ['last-comma.csv', CSV.replace(/(?<!text)\n/g, ',\n')],
  ['joined.csv', CSV.replace('\n2', '\nid,title,text\n2')],
])('reads %s', async (name, content) => {
  expect(await read(name, content)).toEqual(DOCUMENTS);
});

test.each([
  ['one-column.csv', 'text\nFirst, it rose.', 'First, it rose.'],
  ['unquoted.tsv', 'id\ttext\n1\t"Help" is a song.', '"Help" is a song.'],
  ['untitled.jsonl', jsonLines([{ contents: 'It rose.\nIt fell.' }]), 'It rose.\nIt fell.'],
  ['zero-width.json', '[{"text": "\ufeffa\\ufeff"}]', '\ufeffa\ufeff'],
  ['odd-id.json', '{"data": {"text": "It rose."}}', 'It rose.'],
])('keeps all the text of %s', async (name, content, text) => {
  expect(await read(name, content)).toMatchObject([{ text }]);
});

test.each([
  ['a.csv', `${CSV}3,Keeper,"Two\n\nlines"\n1,Again,x`, /a\.csv:7: the id "1" is also at .*a\.csv:2$/],
  ['a.csv', `${CSV}3,Keeper,First, he left.`, 'a.csv:4: the header has 3 cells'],
  ['a.csv', `${CSV}3,Voss, Zoë,`, 'a.csv:4: the header has 3 cells'],
  ['a.csv', `${CSV}3,Keeper,"He left.\n4,Next,x`, 'a.csv:4: a quote opens here and is never closed'],
  ['a.csv', `${CSV}3,Keeper,"Help" is a song.`, 'a.csv:4: text follows a closing quote'],
  ['a.csv', `${CSV}Total`, 'a.csv:4: "text": expected text, but it is missing'],
  ['a.csv', 'Text,text\na,b', '"Text" and "text" both name the text'],
  ['a.csv', '1,It rose.', 'expected a header row that names "text", but the file starts with "1,It rose."'],
  ['a.csv', Buffer.from(`\ufeff${CSV}`, 'utf16le'), 'a.csv: this is not UTF-8'],
  ['a.json', '[\n{"text": "a"},\n{"text": b}]', /a\.json:3: not valid JSON \(Unexpected "b"\)$/],
  ['a.json', '[\n{"text": "a"},\n', 'not valid JSON (it is empty or cut short)'],
  ['a.json', '[{"text": "a"}]\n[]', 'a.json:2: not valid JSON (more follows'],
  ['a.json', '[{"text": "a"}, {}]', 'a.json:1 (record 2): "text"'],
  ['a.jsonl', '{"id": 12345678901234567890, "text": "a"}', 'a.jsonl:1: "id": this number has too many digits'],
  ['a.jsonl.gz', gzipSync(jsonLines(DOCUMENTS)).subarray(0, -9), 'a.jsonl.gz: unexpected end of file'],
  ['a.parquet', 'version https://git-lfs.github.com/spec/v1', 'a.parquet: parquet file invalid'],
  ['a.xlsx', 'PK', 'Save it as "CSV UTF-8"'],
  ['wiki_00', '<doc id="1">', 'with --json'],
])('names the fault in %s: %#', async (name, content, fault) => {
  await expect(read(name, content)).rejects.toThrow(fault);
});

test('a CRLF that straddles two reads is one line end', async () => {
  const path = join(scratchFolder({ a: `${'x'.repeat(2 ** 20 - 1)}\r\ny` }), 'a');
  expect((await all(readLines(path)))[1]).toEqual({ text: 'y', line: 2 });
});

test.each([
  ['a.json', `[${'{"text": "It rose."},'.repeat(60_000)} oops`],
  ['a.csv', `text\n${'It rose.\n'.repeat(130_000)}"oops`],
])('%s gives its first passage before its end is read', async (name, content) => {
  const documents = readCorpus(join(scratchFolder({ [name]: content }), name));
  expect((await documents.next()).value.text).toBe('It rose.');
  await documents.return(undefined);
});

test('stopping early reads no later Parquet row group', async () => {
  const bytes = parquet();
  const requests = async (rows) => {
    let count = 0;
    const file = { byteLength: bytes.byteLength, slice: (start, end) => ++count && bytes.slice(start, end) };
    const found = [];
    for await (const row of parquetRows(file, ['title'])) if (found.push(row) === rows) break;
    expect(found).toEqual(DOCUMENTS.slice(0, rows).map(({ title }) => ({ title })));
    return count;
  };
  expect(await requests(1)).toBeLessThan(await requests(2));
});

test('any text survives CSV, TSV and JSON', async () => {
  const piece = fc.oneof(fc.constantFrom('"', ',', ';', '\t', '\n', ' ', '\\', ', "'), fc.string({ unit: 'grapheme' }));
  const text = fc.array(piece).map((pieces) => `(${pieces.join('')})`);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.record({ title: text, text }), { minLength: 1 }), async (rows) => {
      expect(await read('a.json', JSON.stringify(rows))).toEqual(rows);
      for (const delimiter of [',', ';', '\t']) {
        const found = await read('a.csv', Papa.unparse(rows, { delimiter })).catch((error) => error.message);
        // A tab after a line break inside a cell can look just like TSV that has no quoting.
        const mayBeRefused = delimiter === '\t' && /\\n/.test(JSON.stringify(rows));
        expect(found).toEqual(
          mayBeRefused ? expect.toBeOneOf([rows, expect.stringContaining('looks like a row')]) : rows,
        );
      }
    }),
    { numRuns: 40 },
  );
});

describe('a folder', () => {
  test('of text is cut into titled passages, in the order of its names', async () => {
    const folder = scratchFolder({
      'b/lamp.md': '---\r\ntitle: "The Lamp"\r\n---\r\nIt\r\nturns.\r\n## Oil\r\nIt burns.',
      'a.MD': '\n# Orrin Head\n\nIt rose.',
      'notes.txt': 'It fell.',
      'package.json': '{}',
      '.git/notes.txt': 'Hidden.',
    });
    symlinkSync(folder, join(folder, 'b/loop'));
    expect(await all(readCorpus(folder))).toEqual([
      { id: 'a.MD#1', title: 'Orrin Head', text: '# Orrin Head\nIt rose.' },
      { id: 'b/lamp.md#1', title: 'The Lamp', text: 'It turns.' },
      { id: 'b/lamp.md#2', title: 'The Lamp', text: '## Oil\nIt burns.' },
      { id: 'notes.txt#1', title: 'notes', text: 'It fell.' },
    ]);
  });

  test.each([
    [{ 'corpus.jsonl': jsonLines(DOCUMENTS), 'queries.jsonl': '{"text": "why"}', 'notes.md': 'No.' }],
    [{ 'AA/wiki_00': jsonLines([DOCUMENTS[0]]), 'AB/wiki_00': jsonLines([DOCUMENTS[1]]), 'README.md': 'No.' }],
  ])('of records is one corpus: %#', async (files) => {
    expect(await all(readCorpus(scratchFolder(files)))).toEqual(DOCUMENTS);
  });

  test.each([
    [{ 'a.csv': CSV, 'b.csv': CSV }, /b\.csv:2: the id "1" is also at .*a\.csv:2/],
    [{ 'a.pdf': '%PDF' }, 'this folder holds no text'],
  ])('names its fault: %#', async (files, fault) => {
    await expect(all(readCorpus(scratchFolder(files)))).rejects.toThrow(fault);
  });
});

describe('passages', () => {
  test.each([
    ['It rose up.\n\nIt fell. It lay there.', ['It rose up.', 'It fell. It lay there.']],
    ['It rose. It fell and lay there.', ['It rose.', 'It fell and lay there.']],
    ['It rose. It fell right down. It lay.', ['It rose. It fell right down.', 'It lay.']],
    ['a b c d e f g', ['a b c d e f', 'g']],
  ])('end at a paragraph, or else a sentence: %j', (text, passages) => {
    expect(chunk(text, 6)).toEqual(passages);
  });

  test('hold every word once, in order, within the limit', () => {
    const piece = fc.constantFrom('It', 'rose.', 'and', 'Zoë', '\n', '\n\n', '\n# Head\n', '  ');
    const wordsIn = (text) => text.match(/\S+/g) ?? [];
    fc.assert(
      fc.property(fc.array(piece, { size: 'medium' }), fc.integer({ min: 1, max: 20 }), (pieces, limit) => {
        const passages = chunk(pieces.join(' '), limit).map(wordsIn);
        expect(passages.flat()).toEqual(wordsIn(pieces.join(' ')));
        expect(passages.filter(({ length }) => length < 1 || length > limit)).toEqual([]);
      }),
    );
  });
});

describeWithReferenceData('published corpora', () => {
  const published = (path) => all(readCorpus(referencePath(path)));

  test.each([
    ['formats/beir', 200],
    ['formats/parquet/beir-nq-corpus.rebuilt.zstd.parquet', 500],
    ['formats/parquet/wikipedia.rebuilt.parquet', 99],
    ['formats/wikiextractor', 10],
    ['squad/nq-open-oracle.json', 2600],
    ['wiki-60k', 60_000],
  ])('%s has %i documents', async (path, count) => {
    expect((await published(path)).length).toBe(count);
  });

  test.each([
    ['formats/dpr/psgs_w100.rebuilt.tsv', 'formats/dpr/psgs_w100_pyserini_100.jsonl', 100],
    ['formats/dpr/psgs_w100.rebuilt.tsv', 'formats/flashrag/corpus.rebuilt.jsonl', 100],
    ['squad/dev-v1.1.json', 'formats/parquet/squad-validation.rebuilt.parquet', 2067],
    ['formats/hotpotqa/hotpot_dev_distractor_first103.json', 'formats/hotpotqa/hotpot_hf_columns_first100.json', 991],
  ])('%s and %s agree', async (one, other, count) => {
    expect(await published(other)).toEqual((await published(one)).slice(0, count));
  });

  test("SQuAD's paragraphs are those that JSON.parse finds", async () => {
    const { data } = JSON.parse(readFileSync(referencePath('squad/dev-v1.1.json'), 'utf8'));
    expect((await published('squad/dev-v1.1.json')).map(({ text }) => text)).toEqual(
      data.flatMap(({ paragraphs }) => paragraphs.map(({ context }) => context)),
    );
  });
});
