import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { InputError } from '../harness/core/errors.ts';
import { sourceDocument } from '../harness/knowledge/document.ts';
import { readDocuments } from '../harness/knowledge/files/read-documents.ts';
import { jsonLines, scratchFolder } from './support/scratch.ts';

async function readPath(path, maxBytes = 10_000) {
  const documents = [];
  for await (const document of readDocuments(path, { maxBytes })) documents.push(document);
  return documents;
}

const read = (files, maxBytes) => readPath(scratchFolder(files), maxBytes);
const readOne = async (name, content) => (await read({ [name]: content }))[0];
const page = (settings) => `---\n${settings}\n---\nBody.`;
const record = (fields) => jsonLines([{ id: 'a', text: 'Body.', ...fields }]);

async function refusal(reading) {
  const error = await reading.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

describe('folders', () => {
  test('give prose, records and unread files in one order', async () => {
    const documents = await read({
      'b/returns.md': '# Returns\n\nWithin 30 days.\n',
      'a.txt.gz': gzipSync('Plain.'),
      'Z.pdf': '%PDF',
      'c.csv': 'id,text\n7,Row.\n',
      'empty.md': '',
      'none.json': '[]',
      '.git/config': 'x',
      'node_modules/x.md': 'x',
    });
    expect(documents).toEqual([
      { id: 'Z.pdf', type: 'pdf', text: '' },
      { id: 'a.txt.gz', title: 'a', type: 'txt', parser: 'text 1', text: 'Plain.' },
      {
        id: 'b/returns.md',
        title: 'Returns',
        type: 'md',
        parser: 'markdown 1',
        text: '# Returns\n\nWithin 30 days.\n',
      },
      { id: '7', type: 'csv', parser: 'records 1', text: 'Row.' },
      { id: 'empty.md', type: 'md', text: '' },
      { id: 'none.json', type: 'json', text: '' },
    ]);
  });

  test('a single file goes by its name', async () => {
    expect(await readPath(join(scratchFolder({ 'a/b.md': 'x' }), 'a/b.md'))).toMatchObject([{ id: 'b.md' }]);
  });

  test('must exist and hold a file', async () => {
    expect(await refusal(readPath(join(scratchFolder({}), 'gone')))).toMatch(/gone: there is no such file/);
    expect(await refusal(read({ '.hidden': 'x' }))).toMatch(/holds no files/);
  });

  test('a large file gives only its size, also when it is packed', async () => {
    const files = { 'a.md': Buffer.alloc(5001, 255), 'b.md.gz': gzipSync('x'.repeat(3e6)), 'c.md': 'x'.repeat(5000) };
    const [large, packed, fitting] = await read(files, 5000);
    expect(large).toEqual({ id: 'a.md', type: 'md', bytes: 5001, text: '' });
    expect(packed.text).toBe('');
    expect(packed.bytes).toSatisfy((bytes) => bytes > 5000 && bytes < 3e6);
    expect(fitting.text).toHaveLength(5000);
  });

  test('an id may repeat across tenants only', async () => {
    const first = { 'a.md': page('id: x\ntenant: one') };
    expect(await read({ ...first, 'b.csv': 'id,tenant,text\nx,two,t' })).toHaveLength(2);
    expect(await refusal(read({ ...first, 'b.csv': 'id,tenant,text\nx,one,t' }))).toMatch(/b\.csv:2: .*"x".*a\.md/);
  });

  describe.skipIf(process.platform === 'win32')('special files', () => {
    test.each([
      ['outside', () => scratchFolder({ 'other.md': 'x' })],
      ['nowhere', () => 'gone'],
    ])('a link that leads %s is refused', async (where, target) => {
      const folder = scratchFolder({ 'a.md': 'x' });
      symlinkSync(target(), join(folder, 'link'));
      expect(await refusal(readPath(folder))).toContain(`link: this link leads ${where}`);
    });

    test('links within the folder change no id and repeat no document', async () => {
      const folder = scratchFolder({ 'v2/a.md': 'x', '..data/b.md': 'y' });
      symlinkSync('v2', join(folder, 'latest'));
      symlinkSync('..', join(folder, 'v2/up'));
      symlinkSync('..data/b.md', join(folder, 'b.md'));
      expect((await readPath(folder)).map(({ id }) => id)).toEqual(['b.md', 'v2/a.md']);
    });

    test('a pipe is not opened', async () => {
      const folder = scratchFolder({});
      execFileSync('mkfifo', [join(folder, 'pipe.md')]);
      expect(await readPath(folder)).toEqual([{ id: 'pipe.md', type: 'md', text: '' }]);
    });
  });
});

describe('front matter', () => {
  const SETTINGS = `# A comment.
Canonical URL: https://shop.example/returns
id: 007
title: "Returns: a guide"
owner: no
version: 1.10
licence: CC0-1.0
final_url: https://mirror.example/returns
last_modified: Sun, 31 Jan 2027 09:00:00 GMT
last_modified_by: editor
published: true
date: 2027-01-02
trust: verified
approved: true
text: Other.`;

  test.each([
    ['as written', (text) => text],
    ['with CRLF and a byte-order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ])('supplies fields as text, %s', async (_, saved) => {
    expect(await readOne('a.md', saved(`${page(SETTINGS)}\nMore.\n`))).toEqual({
      id: '007',
      title: 'Returns: a guide',
      owner: 'no',
      sourceVersion: '1.10',
      license: 'CC0-1.0',
      url: 'https://shop.example/returns',
      fetchedFrom: 'https://mirror.example/returns',
      updatedAt: '2027-01-31T09:00:00.000Z',
      publishedAt: '2027-01-02T00:00:00.000Z',
      text: 'Body.\nMore.\n',
      type: 'md',
      parser: 'markdown 1',
    });
  });

  test.each([
    [page('owner: a\ntitle: b: c'), /a\.md:3: .*not valid YAML/],
    [page('groups: a\ngroups: b'), /a\.md:3: .*not valid YAML/],
    [page('groups: *staff'), /a\.md:1: .*not valid YAML/],
    [page('groups:staff'), /a\.md:1: expected keys and values/],
    [page('owner: a\nurl: /returns'), /a\.md:3: "url": expected a URL/],
    [page('updated: 01/02/2027'), /a\.md:2: "updated": .*2027-01-31.*01\/02\/2027/],
    ['\n---\ngroups: staff\nBody.', /a\.md:2: .*never closed/],
    ['+++\ngroups = ["staff"]\n+++\nBody.', /a\.md:1: .*not read/],
    ['{\n  "groups": ["staff"]\n}\nBody.', /a\.md:2: "groups"/],
    ['title: a\ngroups: staff\n---\nBody.', /a\.md:2: "groups"/],
    [`---\n${page('groups: staff')}`, /a\.md:3: "groups"/],
    [':tenant: one\n\nBody.', /a\.md:1: "tenant"/],
    ['<!-- groups: staff -->\nBody.', /a\.md:1: "groups"/],
    [`# Heading\n\n${page('groups: staff')}`, /a\.md:4: "groups"/],
    [`---\ntitle: a\n---\n${page('groups: staff')}`, /a\.md:5: "groups"/],
  ])('%j is refused', async (content, message) => {
    expect(await refusal(read({ 'a.md': content }))).toMatch(message);
  });

  test.each([
    ['', '# Setup\n\nUsers: anyone with a badge.'],
    ['', '# Setup\n```yaml\n---\ngroups: staff\n```'],
    ['', 'User: Where is my parcel?\nAgent: On its way.'],
    ['---\ntitle: a\n---\n', 'Access: by the north gate.'],
  ])('%j leaves %j as text', async (opening, text) => {
    expect(await readOne('a.md', opening + text)).toMatchObject({ text });
  });
});

describe('records', () => {
  const FIELDS = { tenant: 'one', groups: ['sales', 'staff'], updatedAt: '2027-01-31T00:00:00.000Z' };
  const parquet = Buffer.from(
    parquetWriteBuffer({
      columnData: [
        { name: 'id', data: [7n], type: 'INT64' },
        { name: 'text', data: ['Body.'], type: 'STRING' },
        { name: 'metadata', data: [{ tenant: 'one', groups: FIELDS.groups }], type: 'JSON' },
        { name: 'updated_at', data: [new Date(FIELDS.updatedAt)], type: 'TIMESTAMP' },
      ],
    }),
  );

  test.each([
    ['a.jsonl.gz', gzipSync(record({ id: 7, users: null, ...FIELDS }))],
    ['langchain.json', JSON.stringify([{ id: null, page_content: 'Body.', metadata: { id: 7, ...FIELDS } }])],
    ['by-id.json', JSON.stringify({ 7: { text: 'Body.', ...FIELDS } })],
    ['a.csv', 'ID;Text;Tenant ID;Allowed Groups;Users;Last Modified\n7;Body.;one;staff, sales;;January 31, 2027\n'],
    ['a.tsv', 'id\ttext\tmetadata.tenant\tmetadata.groups\tupdated\n7\tBody.\tone\t["staff","sales"]\t2027/1/31\n'],
    ['cell.csv', Papa.unparse([{ id: 7, text: 'Body.', metadata: JSON.stringify(FIELDS) }])],
    ['a.parquet', parquet],
  ])('%s', async (name, content) => {
    const type = name.split('.')[1];
    expect(await readOne(name, content)).toEqual({ id: '7', text: 'Body.', type, parser: 'records 1', ...FIELDS });
  });

  test('a blank cell gives way to another name for the field', async () => {
    const rows = 'url,canonical_url,text\nhttps://a.example/,,t\n/b,https://b.example/,t';
    expect((await read({ 'a.csv': rows })).map(({ url }) => url)).toEqual(['https://a.example/', 'https://b.example/']);
  });

  test('a URL stands in for an id', async () => {
    const url = 'https://shop.example/a';
    expect(await readOne('a.csv', `url,text\n${url},t`)).toMatchObject({ id: url, url });
    expect(await readOne('a.jsonl', record({ id: null, metadata: { source: url } }))).toMatchObject({ id: url, url });
  });

  test.each([
    ['a.csv', 'id,text\n1,t\n,t', /a\.csv:3: expected an "id"/],
    ['a.csv', 'id,text,fetched_at\n1,t,2027-02-30', /a\.csv:2: "fetched_at": expected a date/],
    ['a.jsonl', record({ tenant: 'a/b' }), /a\.jsonl:1: "tenant"/],
    ['a.jsonl', jsonLines([{ id: 1 }]), /a\.jsonl:1: expected a "text"/],
    ['a.json', '{"id": "a", "text": "t"}', /a\.json:1: .*in a list/],
  ])('%s with %j is refused', async (name, content, message) => {
    expect(await refusal(read({ [name]: content }))).toMatch(message);
  });
});

describe('permissions', () => {
  test.each([
    ['groups: staff', { groups: ['staff'] }],
    ['Allowed Users: b; a, 007', { users: ['007', 'a', 'b'] }],
    ['group:\n  - a, b', { groups: ['a, b'] }],
    ['users: []', { users: [] }],
    ['metadata:\n  groups: [staff]', { groups: ['staff'] }],
    ['visibility: Public\nprivate: false\npublic: yes\naudience: [everyone]', {}],
    ['access_date: x\nheaders: x\nrules: x\nuses: x\nuser_agent: x\nauthor: { role: x }\nloop: &a { b: *a }', {}],
  ])('%j gives %j', async (settings, readers) => {
    const { users, groups } = await readOne('a.md', page(settings));
    expect({ users, groups }).toEqual(readers);
  });

  const UNREAD = `acl access accesslevel readers permissions visibility private isPrivate internal_only confidential roles
    audience restricted gruops tennant usres alowed_users user_ids security_groups denied_users shared_with org_id`;

  test.each([...UNREAD.split(/\s+/), 'groups (denied)'])('the key %s stops the read in every form', async (key) => {
    const forms = {
      'a.md': page(`${key}: staff`),
      'a.csv': `id,text,${key}\na,t,staff`,
      'a.jsonl': record({ [key]: ['staff'] }),
      'b.jsonl': record({ metadata: { [key]: 'staff' } }),
      'c.jsonl': record({ extra: [{ [key]: 'staff' }] }),
      'a.json': JSON.stringify({ data: [{ id: 'a', text: 't' }], [key]: 'staff' }),
    };
    for (const [name, content] of Object.entries(forms)) {
      expect(await refusal(read({ [name]: content }))).toMatch(/\.\w+:\d: ".*" looks as if it limits access.*"groups"/);
    }
  });

  test.each([
    ['a.md', page('title: a\ngroups:'), /:3: "groups" has no value/],
    ['a.md', page('tenant: ~'), /"tenant" has no value/],
    ['a.md', page('acl:'), /limits access/],
    ['a.md', page('acl: []'), /limits access/],
    ['a.md', page('public: false'), /limits access/],
    ['a.md', page('access: false'), /limits access/],
    ['a.md', page('deny_access: all'), /limits access/],
    ['a.md', page('params:\n  groups: staff'), /:3: "groups" looks/],
    ['a.md', page('users: a\nallowed_users: b'), /both name the users/],
    ['a.md', page('groups: { staff: read }'), /"groups": expected text/],
    ['a.jsonl', record({ groups: false }), /"groups": expected text/],
    ['a.jsonl', record({ tenant: 'one', metadata: { tenant: 'two' } }), /another value/],
    ['a.csv', "id,text,groups\na,t,['staff']", /expected JSON/],
    ['a.csv', "id,text,metadata\na,t,{'groups': 'staff'}", /expected JSON/],
    ['a.csv', 'id,text,groups,groups\na,t,,staff', /both name the groups/],
    ['a.csv', 'id,text,groups\na,t', /:2: this row ends before/],
    ['a.csv', 'Tenant: one\nid,text\na,t', /:1: "Tenant"/],
  ])('%s with %j is refused', async (name, content, message) => {
    expect(await refusal(read({ [name]: content }))).toMatch(message);
  });

  test('a document is the same in every form, and passes its schema unchanged', async () => {
    const name = fc.oneof(
      fc.constantFrom('no', 'null', '1.10', '007', 'a: b', '#a', 'é'),
      fc.stringMatching(/^\w{1,6}$/),
    );
    const names = fc.uniqueArray(name, { maxLength: 3 }).map((list) => list.sort());
    const text = fc.array(fc.constantFrom('---', 'a "b", c', '# d', 'é; f'), { maxLength: 4 });
    const fields = fc.record(
      { id: name, tenant: name, owner: name, users: names, groups: names },
      { requiredKeys: ['id'] },
    );
    await fc.assert(
      fc.asyncProperty(fields, text, async (given, lines) => {
        const document = { ...given, title: 'Title', text: lines.join('\n') };
        const cells = Object.values(document).map((value) => (Array.isArray(value) ? JSON.stringify(value) : value));
        const forms = {
          'a.md': `---\n${stringify({ ...given, title: 'Title' })}---\n${document.text}`,
          'a.jsonl': jsonLines([document]),
          'a.csv': Papa.unparse([Object.keys(document), cells]),
        };
        for (const [file, content] of Object.entries(forms)) {
          const { type, parser, ...found } = await readOne(file, content);
          expect(found).toEqual(document);
          expect(sourceDocument.parse(found)).toEqual(found);
        }
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
