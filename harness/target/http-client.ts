import { InputError } from '../core/errors.ts';
import { Fault, httpFault, networkFault } from '../models/providers/fault.ts';
import { PLACEHOLDER, placeholdersIn, type RequestTemplate, VARIABLE } from './http-parameters.ts';
import { mapStrings } from './json.ts';
import { redactor } from './secrets.ts';

type Values = Record<string, unknown>;

const MAX_REPLY_BYTES = 20e6;

/** In one pass over parsed values, so that no text can become structure or another placeholder. */
export function fill(template: unknown, values: Values): unknown {
  return mapStrings(template, (text) => {
    const list = placeholdersIn(text).find((name) => Array.isArray(values[name]));
    return list ? values[list] : text.replace(PLACEHOLDER, (_, name: string) => String(values[name] ?? ''));
  });
}

export class HttpClient {
  readonly baseUrl: string;
  readonly secrets: string[] = [];
  readonly redact: (text: string) => string;
  readonly #headers = new Headers({ accept: 'application/json' });

  constructor(baseUrl: string, headers: Record<string, string>) {
    this.baseUrl = new URL(baseUrl).href.replace(/\/+$/, '');
    for (const [header, template] of Object.entries(headers)) {
      this.#headers.set(
        header,
        template.replace(VARIABLE, (_, name: string) => this.#variable(name, header)),
      );
    }
    this.redact = redactor(this.secrets);
  }

  /** Gives the body of a successful reply. `faultOf` may let another status pass, or say what it means. */
  async send(
    { method, path, body }: RequestTemplate,
    values: Values,
    signal: AbortSignal,
    faultOf: (status: number, fault: Fault) => Fault | undefined = (_status, fault) => fault,
  ): Promise<string> {
    const filled = path.replace(PLACEHOLDER, (_, name: string) => encodeURIComponent(String(values[name] ?? '')));
    if (/^[^?]*\/\.\.?([/?]|$)/.test(filled)) throw new Fault('rejected', 'a path cannot hold "." or ".." as text');
    const headers = new Headers(this.#headers);
    if (body !== undefined && !headers.has('content-type')) headers.set('content-type', 'application/json');
    const request = { method, headers, body: JSON.stringify(fill(body, values)), signal, redirect: 'manual' } as const;
    const [response, text] = await fetch(this.baseUrl + filled, request)
      .then(async (reply) => [reply, await bodyOf(reply)] as const)
      .catch((error: unknown) => {
        throw error instanceof Fault ? error : networkFault(error);
      });
    const fault = response.ok ? undefined : faultOf(response.status, httpFault(response, this.redact(text)));
    if (fault) throw fault;
    return text;
  }

  #variable(name: string, header: string): string {
    const value = process.env[name]?.trim();
    if (!value) throw new InputError(`its header ${header} needs the environment variable ${name}.`);
    // fetch would quote such a value in its complaint.
    if (/[^\x20-\x7e]/.test(value)) throw new InputError(`${name} holds a character that no header can.`);
    this.secrets.push(value);
    return value;
  }
}

async function bodyOf({ body }: Response): Promise<string> {
  const pieces: Uint8Array[] = [];
  let bytes = 0;
  for await (const piece of body ?? []) {
    bytes += piece.length;
    if (bytes > MAX_REPLY_BYTES) throw new Fault('unreadable', `a reply of over ${MAX_REPLY_BYTES / 1e6} MB`);
    pieces.push(piece);
  }
  return new TextDecoder().decode(Buffer.concat(pieces));
}
