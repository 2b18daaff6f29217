import { z } from 'zod';
import { stringsIn } from '../core/collections.ts';
import { suggest } from '../core/explain.ts';

export const PLACEHOLDER = /\{\{\s*(\w+)\s*\}\}/g;
export const VARIABLE = /\$\{(\w+)\}/g;
/** What YAML makes of a placeholder with no quotes around it. */
const UNQUOTED = /"\{ \w+ \}":null/;
const CREDENTIAL_HEADER = /auth(?!or(?!i[sz]))|key|token|secret|passw|credential|cookie|session|signature|jwt/i;
const CREDENTIAL_VALUE = /^(bearer |basic |sk-|eyJ)/i;
const OF_A_DOCUMENT = ['id', 'text', 'title'];
const LISTS = ['documents', 'ids'];

export function placeholdersIn(...templates: unknown[]): string[] {
  return stringsIn(templates).flatMap((text) => [...text.matchAll(PLACEHOLDER)].map(([, name]) => name as string));
}

/** `forms` are the sets of placeholders that it may use. `title` alone may be left out. */
function using(templates: unknown[], forms: readonly string[][], context: z.RefinementCtx): void {
  const used = placeholdersIn(templates);
  const unknown = used.find((name) => !forms.flat().includes(name));
  const fits = (form: readonly string[]): boolean =>
    used.every((name) => form.includes(name)) && form.every((name) => name === 'title' || used.includes(name));
  const spelled = forms.map((form) => form.flatMap((name) => (name === 'title' ? [] : `"{{${name}}}"`)).join(' and '));
  if (unknown) context.addIssue(`unknown placeholder {{${unknown}}}; ${suggest(unknown, forms.flat())}`);
  else if (!forms.some(fits) || UNQUOTED.test(JSON.stringify(templates)))
    context.addIssue(`expected it to hold ${spelled.join(', or ')}, in quotes`);
  if (stringsIn(templates).some((text) => text.match(VARIABLE)))
    context.addIssue('only headers can take a value from the environment');
}

function requestOf<Extra extends z.ZodRawShape>(extra: Extra) {
  return z.strictObject({
    method: z
      .preprocess((written) => String(written).toUpperCase(), z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']))
      .default('POST'),
    path: z.string().regex(/^\/[^#]*$/, 'expected a path that starts with /'),
    body: z.unknown().optional(),
    ...extra,
  });
}

export interface RequestTemplate {
  method: string;
  path: string;
  body?: unknown;
}

function sending(...forms: string[][]): (request: RequestTemplate, context: z.RefinementCtx) => void {
  return ({ method, path, body }, context) => {
    using([path, body], forms, context);
    if (method === 'GET' && body !== undefined) context.addIssue('a GET request cannot have a body');
    const isAlone = (text: string): boolean => text.replace(PLACEHOLDER, '') === '';
    if (
      stringsIn([path, body]).some(
        (text) => placeholdersIn(text).some((name) => LISTS.includes(name)) && !isAlone(text),
      )
    )
      context.addIssue('a list has to be a whole value in the body');
  };
}

const place = z.string().min(1);

// No message repeats an address or a header, since either may hold a secret.
export const httpParameters = z.strictObject({
  baseUrl: z
    .string()
    .refine(
      (text) => /^https?:\/\/[^@?#${}]+$/i.test(text) && URL.canParse(text),
      'expected an http or https address with no user, password, query or variable; a key belongs in headers',
    )
    .describe("The service's address"),
  headers: z
    .record(
      z.string().regex(/^[\w-]+$/),
      z
        .string()
        .regex(/^[\x20-\x7e]*$/, 'expected one line of ASCII')
        .refine((text) => !/\{\{|(^| )\$/.test(text.replace(VARIABLE, '')), `expected a variable as \${NAME}`),
    )
    .superRefine((headers, context) => {
      for (const [name, value] of Object.entries(headers)) {
        if (value.match(VARIABLE) || !(CREDENTIAL_HEADER.test(name) || CREDENTIAL_VALUE.test(value))) continue;
        const message = `a credential typed here would be copied to disk; expected \${NAME}, which is taken from the environment`;
        context.addIssue({ code: 'custom', message, path: [name] });
      }
    })
    .default({})
    .describe(`Sent with each request. \${NAME} is taken from the environment`),
  add: requestOf({
    document: z
      .unknown()
      .superRefine((template, context) => using([template], [OF_A_DOCUMENT], context))
      .optional(),
  })
    .superRefine(sending(['documents'], OF_A_DOCUMENT))
    .describe('The request that adds {{documents}}, or one with {{id}}, {{text}} and {{title}}'),
  remove: requestOf({})
    .superRefine(sending(['ids'], ['id']))
    .describe('The request that removes {{ids}}, or one {{id}}'),
  ask: requestOf({
    answer: place.default('answer'),
    sources: place.optional(),
    retrieved: place.optional(),
    abstained: place.optional(),
  })
    .superRefine(sending(['question']))
    .describe('The request that puts a {{question}}, and where its reply has the answer and the sources'),
});
