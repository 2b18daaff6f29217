import type { Setup } from '../../core/component.ts';
import type { GenerationRequest, Model } from '../../core/models.ts';
import type { Reader } from '../../core/reader.ts';
import { fillPrompt, type PromptTemplates } from '../prompt.ts';
import { quotedPrompt } from '../quoting.ts';

type Settings = PromptTemplates & Omit<GenerationRequest, 'prompt' | 'sample'>;

/** Reads by filling a template and having the model continue. */
export function generativeReader(
  model: Model,
  settings: Settings,
  { quoteUntrusted }: Pick<Setup, 'quoteUntrusted'>,
): Reader {
  const promptOf = quoteUntrusted ? quotedPrompt : fillPrompt;
  const complete: Required<Reader>['complete'] = async (prompt, options, { models }) => {
    const { replyTokens, sample, temperature = settings.temperature } = options;
    const maxReplyTokens = Math.max(replyTokens, settings.maxReplyTokens);
    const request = { prompt, maxPromptTokens: settings.maxPromptTokens, maxReplyTokens, sample, temperature };
    const { text, finished } = await models.call(model, 'generate', request);
    // Only a local model gets here with no text. Nothing failed: it chose to say nothing, and would again.
    if (text === '') return { text, abstained: true };
    return finished || model.provider === 'local' ? { text } : { text, cutOff: true };
  };
  return {
    complete,
    read: (query, passages, context) => complete(promptOf(settings, query, passages), { replyTokens: 0 }, context),
  };
}
