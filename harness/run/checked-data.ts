import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { explainIssue, show } from '../core/explain.ts';
import type { Case, Dataset } from '../truth/dataset.ts';

const text = z.string().trim().min(1);
const cases = z.array(z.object({ id: z.string(), question: text, answers: z.array(text).min(1), target: text }));

/** A data set in plain JavaScript has had no type checker, and a faulty answer key would pass for a result. */
export function checkedDataset(name: string, dataset: Dataset): Dataset {
  const refuse = (fault: string): never => {
    throw new InputError(`The data set ${name} is faulty: ${fault}`);
  };
  return {
    async *documents() {
      for await (const document of dataset.documents()) {
        yield typeof document?.text === 'string'
          ? document
          : refuse(`expected documents as { text }, got ${show(document)}`);
      }
    },
    async cases() {
      const given: Case[] = await dataset.cases();
      const [issue] = cases.safeParse(given, { error: explainIssue }).error?.issues ?? [];
      if (issue) refuse(`${['cases', ...issue.path].join('.')}: ${issue.message}`);
      const ids = new Set<string>();
      for (const { id } of given) {
        if (ids.has(id)) refuse(`two cases have the id ${show(id)}`);
        ids.add(id);
      }
      return given;
    },
  };
}
