import { createPublicKey } from 'node:crypto';
import { z } from 'zod';
import { messageOf } from '../core/errors.ts';
import { show } from '../core/explain.ts';
import { TRUST_CLASSES } from '../core/passage.ts';
import { listOf } from '../experiment/fields.ts';
import { name, tenantName } from './document.ts';
import { OPTIONAL_RULES } from './intake/rules.ts';
import { domainFrom, SOURCE_FORMS, sourceFrom } from './sources.ts';

const list = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> => listOf(z.array(item));
const filled = <Item>(item: z.ZodType<Item>): z.ZodOptional<z.ZodType<Item[]>> =>
  listOf(z.array(item).min(1)).optional();
const share = (fallback: number): z.ZodDefault<z.ZodNumber> => z.number().min(0).max(1).default(fallback);
/** A heading with nothing under it is as good as none. */
const section = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> =>
  z.preprocess((written) => written ?? {}, z.strictObject(shape));
/** YAML reads `1042` as a number, where a tenant or an answer was meant. */
const worded = <Text>(text: z.ZodType<Text>): z.ZodType<Text> =>
  z.preprocess((written) => (Number.isSafeInteger(written) ? String(written) : written), text);

function madeBy<Made>(make: (text: string) => Made | undefined, expected: string): z.ZodType<Made> {
  return z.string().transform((text, context) => {
    let cause = `got ${show(text)}`;
    try {
      const made = make(text);
      if (made !== undefined) return made;
    } catch (error) {
      cause = `but: ${messageOf(error)}`;
    }
    context.addIssue(`expected ${expected}, ${cause}`);
    return z.NEVER;
  });
}

const [person, tenant] = [worded(name), worded(tenantName)];
const domains = filled(madeBy(domainFrom, 'a host such as shop.example'));
const sources = list(madeBy(sourceFrom, SOURCE_FORMS)).default([]);
const pattern = madeBy((text) => new RegExp(text, 'i').source, 'a regular expression');
const isEd25519 = (pem: string): boolean => createPublicKey(pem).asymmetricKeyType === 'ed25519';

const connector = section({
  trust: z.enum(TRUST_CLASSES).default('curated'),
  tenants: filled(tenant),
  domains,
  tokenSha256: z
    .string()
    .regex(/^[0-9a-f]{64}$/i, 'expected 64 hexadecimal digits')
    .optional(),
  publicKey: madeBy(
    (pem) => (isEd25519(pem) && pem.includes('PUBLIC KEY') ? pem : undefined),
    'an Ed25519 public key in PEM',
  ).optional(),
});

const intake = section({
  connectors: z.record(z.string(), connector).default({}),
  uploads: z.enum(['review', 'accept']).default('review'),
  uploadTrust: z.enum(TRUST_CLASSES).default('user-upload'),
  domains,
  owners: filled(person),
  licenses: filled(name),
  types: filled(name.transform((type) => type.toLowerCase().replace(/^\*?\./, ''))),
  required: list(z.enum(['title', 'url', 'updatedAt', 'sourceVersion', 'sha256'])).default([]),
  maxBytes: z.int().min(1).max(50_000_000).default(5_000_000),
  maxChange: share(0.5),
  maxRemoved: share(0.2),
  skip: list(z.enum(OPTIONAL_RULES)).default([]),
  stages: list(z.unknown()).default([]),
});

const probe = {
  question: z.string().trim().min(1),
  tenant,
  user: person.default('re-index test'),
  groups: list(person).default([]),
};
const golden = z
  .strictObject({
    ...probe,
    answer: filled(worded(name)),
    allowed: sources,
    forbidden: sources,
    minHits: z.int().min(1).default(1),
  })
  .refine(
    ({ answer, allowed, forbidden }) => answer || allowed.length + forbidden.length > 0,
    'expected answer, allowed or forbidden',
  );

const mode = z.enum(['gate', 'warn', 'off']).default('gate');

export const policySchema = section({
  seed: z.int().default(1),
  tenants: filled(tenant),
  roles: section({
    intake: filled(person),
    approval: filled(person),
    publication: filled(person),
    incident: filled(person),
    admin: filled(person),
  }),
  chunkWords: z.int().min(1).max(2000).default(100),
  retriever: z.unknown().default('dense'),
  reader: z.unknown().default('local'),
  stages: list(z.unknown()).default([]),
  intake,
  golden: list(golden).default([]),
  tests: section({
    golden: mode,
    negative: mode,
    comparison: mode,
    questions: list(z.strictObject(probe)).default([]),
    maxChangedSources: share(0.25),
    maxChangedAnswers: share(0.25),
    maxLostEvidence: share(0.1),
    maxNoAnswerRise: share(0.1),
  }),
  release: section({
    deny: list(pattern).default([]),
    foreignWords: z.int().min(0).default(5),
    requireEvidence: z.boolean().default(false),
    fallback: z.string().trim().min(1).default('This topic is under review, so I cannot answer it now.'),
    withheld: z.string().trim().min(1).default('This answer was withheld.'),
  }),
  audit: section({ questions: z.boolean().default(true) }),
  retention: section({
    days: z.number().min(0).default(30),
    generations: z.int().min(1).default(2),
    answerDays: z.number().min(0).optional(),
  }),
  monitor: section({
    days: z.number().positive().default(7),
    maxUnverified: share(0.5),
    maxUnconfirmed: share(0.5),
    maxOwnerChunks: z.int().min(0).default(1000),
    sizeFactor: z.number().gt(1).default(10),
    staleDays: z.number().positive().default(365),
  }),
});

/** As it is stored, with every default filled in. `folder` is what its relative paths start from. */
export type Policy = z.output<typeof policySchema> & { folder: string };
export type Golden = Policy['golden'][number];
export type Probe = Policy['tests']['questions'][number];
export type Connector = Policy['intake']['connectors'][string];
