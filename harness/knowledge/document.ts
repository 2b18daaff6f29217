import { z } from 'zod';

/** A name with no control characters. Two spellings of one accent are one name. */
export const name: z.ZodType<string, string> = z
  .string()
  .trim()
  .normalize('NFC')
  .min(1)
  .max(2000)
  .regex(/^\P{Cc}*$/u, 'expected a name with no line break or control character');

/** It starts every chunk's id, up to the first slash. */
export const tenantName: z.ZodType<string, string> = name.refine(
  (text) => !text.includes('/'),
  'expected a name with no "/"',
);

/** Sorted, so that the order in which they were written is no change. */
export const names: z.ZodType<string[], readonly string[]> = z
  .array(name)
  .readonly()
  .transform((list) => [...new Set(list)].sort());

const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** As an ISO string in UTC, which is also what a time with no zone is taken for. */
const time = z.union([z.date(), z.string()]).transform((given, context) => {
  if (typeof given !== 'string') return given.toISOString();
  const [written, clock = '00:00', zone = 'Z'] = ISO_DATE.exec(given.trim()) ?? [];
  const day = z.iso.date().safeParse(written?.slice(0, 10)).data;
  const parsed = new Date(`${day}T${clock}${zone}`);
  if (day && !Number.isNaN(parsed.getTime())) return parsed.toISOString();
  context.addIssue(`expected a date such as 2027-01-31 or 2027-01-31T09:00Z, got "${given}"`);
  return z.NEVER;
});

const address = z
  .string()
  .trim()
  .refine(
    (text) => URL.canParse(text) && new URL(text).hostname !== '',
    'expected a URL such as https://example.com/page',
  );

export const sourceDocument = z.strictObject({
  /** The stable source id: the same for every version, and unique within a tenant. */
  id: name,
  text: z.string(),
  title: z.string().optional(),
  tenant: tenantName.optional(),
  owner: name.optional(),
  users: names.optional(),
  groups: names.optional(),
  /** The canonical URL. */
  url: address.optional(),
  /** Where a redirect led, if not to `url`. */
  fetchedFrom: address.optional(),
  fetchedAt: time.optional(),
  publishedAt: time.optional(),
  updatedAt: time.optional(),
  /** What the source calls this version. */
  sourceVersion: name.optional(),
  license: name.optional(),
  /** The SHA-256 that the text should have, in hexadecimal. */
  sha256: name.optional(),
  /** Ed25519, in base64, of the tenant, the id and the text, with a line feed after the first two. */
  signature: name.optional(),
  /** The file's extension, without the dot. */
  type: z.string().optional(),
  /** The size of a file that was too large to read. */
  bytes: z.int().min(0).optional(),
  /** What made the text of the file, with its version. */
  parser: name.optional(),
});

/** A document as it arrives. It cannot claim a trust class or an approval. */
export type SourceDocument = z.input<typeof sourceDocument>;
export type CheckedDocument = z.output<typeof sourceDocument>;
