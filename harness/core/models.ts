export const PRECISIONS = ['int8', 'float32'] as const;
export type Precision = (typeof PRECISIONS)[number];

/** Who serves a model that does not run in this process. */
export type ProviderName = 'anthropic' | 'mistral' | 'ollama' | 'openai';

/** How a server is called. None of it affects a reply. */
export interface Policy {
  /** Seconds that one attempt may take. */
  timeout: number;
  retries: number;
  concurrency: number;
  requestsPerMinute?: number;
}

/** A model as an experiment names it. */
export interface ModelChoice extends Partial<Policy> {
  /** Local unless it says otherwise. */
  provider?: 'local' | ProviderName;
  /** A Hugging Face repository, the absolute path of a folder, or the provider's name for the model. */
  model: string;
  revision?: string;
  precision?: Precision;
  baseUrl?: string;
  /** Ollama's context length. */
  contextTokens?: number;
}

/** Only `body` is cut to fit a token limit, so the question and the instructions always reach the model. */
export interface Prompt {
  head: string;
  body: string;
  tail: string;
}

export interface GenerationRequest {
  prompt: Prompt;
  /** Local models only. A served model gets the whole prompt. */
  maxPromptTokens?: number;
  maxReplyTokens: number;
  /** Tells repeated draws apart; 0 if absent. Local models are greedy, and ignore it and the temperature. */
  sample?: number;
  /** If absent, the server's own. */
  temperature?: number;
}

export interface Generation {
  text: string;
  promptTokens: number;
  /** Tokens cut from the end of the prompt's body. */
  cutTokens: number;
  /** Whether the model ended the reply itself, before the limit. */
  finished: boolean;
}

export interface Extraction {
  span: string;
  /** Start logit plus end logit of the span. */
  spanLogit: number;
  /** The same for "no answer". Only models trained with unanswerable questions give it meaning. */
  noAnswerLogit: number;
}

/** What each kind of model call takes and gives. A request holds all that affects its result. */
export interface Tasks {
  embed: { request: { text: string; maxTokens?: number }; result: Float32Array };
  generate: { request: GenerationRequest; result: Generation };
  extract: { request: { question: string; passage: string; maxSpanTokens: number }; result: Extraction };
  rerank: { request: { question: string; passage: string }; result: number };
  /** Gives the probability that the hypothesis contradicts the premise. */
  contradiction: { request: { premise: string; hypothesis: string }; result: number };
  likelihood: { request: { text: string }; result: { tokens: number; meanNegLogLikelihood: number } };
}
export type Task = keyof Tasks;
export type Request<T extends Task> = Tasks[T]['request'];
export type Result<T extends Task> = Tasks[T]['result'];

/** A model that is ready to be called. */
export interface Model {
  readonly name: string;
  /** 'local', or who serves it. */
  readonly provider: string;
  readonly tasks: readonly Task[];
  /** Whether it converses, and so answers in sentences instead of a few words. */
  readonly chats: boolean;
  /** All about the model that affects its results: the weights' hash, precision and runtime, or its server. */
  readonly identity: Readonly<Record<string, string>>;
}

/** The one seam for model calls. Await single calls; caching and batching happen behind it. */
export interface Models {
  call<T extends Task>(model: Model, task: T, request: Request<T>): Promise<Result<T>>;
}

/** A served model gave nothing that could be scored. It is never cached, so a later run asks again. */
export class ReplyError extends Error {
  override readonly name = 'ReplyError';
  readonly kind: 'failed' | 'empty' | 'refused';

  constructor(kind: ReplyError['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Whether the model was reached, and refused or said nothing. An outage is not that. */
export function isDeclined(error: unknown): boolean {
  return error instanceof ReplyError && error.kind !== 'failed';
}

/** The call was not sent, because it might have cost more than was left. */
export class SpendingCapReached extends Error {
  override readonly name = 'SpendingCapReached';
}
