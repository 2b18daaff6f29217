import { InputError } from '../core/errors.ts';
import type { Task } from '../core/models.ts';

const ABILITIES: Record<Task, string> = {
  embed: 'embed text',
  generate: 'generate text',
  extract: 'extract answers',
  rerank: 'rerank passages',
  contradiction:
    'find contradictions (as a classifier with a "contradiction" label in the id2label of its config.json)',
  likelihood: 'score likelihood',
};

export function requireTask(name: string, offered: readonly Task[], wanted: readonly Task[]): void {
  if (wanted.some((task) => offered.includes(task))) return;
  const list = (tasks: readonly Task[]): string => tasks.map((task) => ABILITIES[task]).join(' or ');
  throw new InputError(`Model ${name} can ${list(offered)}, but here it has to ${list(wanted)}.`);
}
