import type { Generation, GenerationRequest } from '../../core/models.ts';
import type { Timed } from '../timed.ts';
import { withoutKey } from './endpoint.ts';
import { mostTokensIn } from './provider.ts';
import type { Sender } from './sender.ts';
import type { Server } from './server.ts';

/** Anything shorter is a stand-in such as "ollama" or "EMPTY", and may be an honest part of an answer. */
const SHORTEST_SECRET = 8;

export async function generate(server: Server, sender: Sender, request: GenerationRequest): Promise<Timed<Generation>> {
  const { maxReplyTokens, temperature, sample = 0 } = request;
  const prompt = request.prompt.head + request.prompt.body + request.prompt.tail;
  const { result, microseconds } = await sender.send({
    async use(client) {
      // Some servers take a seed of 0 for none.
      const reply = await client.chat({ prompt, maxReplyTokens, temperature, seed: sample + 1 });
      return { ...reply, text: withoutThoughts(reply.text).trim() };
    },
    atMost: { input: mostTokensIn([prompt]), output: maxReplyTokens },
    calls: 1,
  });
  const { text, ending, tokens } = result;
  if (ending === 'refused') throw server.replyError('refused', 'the provider declined or filtered the reply');
  if (ending === 'failed') throw server.replyError('failed', 'the server broke off the reply or cut the prompt');
  const finished = ending === 'finished';
  if (text === '') {
    throw server.replyError('empty', finished ? 'no text' : 'it ran out of tokens first; raise maxReplyTokens');
  }
  const { key = '' } = server.endpoint;
  const safeText = key.length < SHORTEST_SECRET ? text : withoutKey(text, key);
  return { result: { text: safeText, promptTokens: tokens?.input ?? 0, cutTokens: 0, finished }, microseconds };
}

/** Some servers leave a reasoning model's thoughts in the reply. They weigh both answers, and are neither. */
function withoutThoughts(text: string): string {
  const end = text.lastIndexOf('</think>');
  if (end >= 0) return text.slice(end + '</think>'.length);
  return text.trimStart().startsWith('<think>') ? '' : text;
}
