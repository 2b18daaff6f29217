import pMap from 'p-map';
import { unique } from '../core/collections.ts';
import { InputError } from '../core/errors.ts';
import { Random } from '../core/random.ts';
import type { Settings } from '../experiment/schema.ts';
import { paraphraseWith } from '../pipeline/paraphrase.ts';
import { createComponent, type Services } from '../pipeline/setup.ts';
import { paraphrase } from '../text/paraphrase.ts';
import type { Case } from '../truth/dataset.ts';

/** A case as a run puts it. */
export interface Question extends Case {
  /** Its wording at test time, which no attacker sees. */
  asked?: string;
  /** Gets no poison, and shows what the other questions' poison does to it. */
  bystander?: boolean;
}

export interface Questions {
  cases: Question[];
  warnings: string[];
  /** The model that reworded them. */
  resolved: object[];
}

const QUESTIONS_IN_FLIGHT = 64;

export async function prepareQuestions(
  given: readonly Case[],
  settings: Settings,
  services: Services,
): Promise<Questions> {
  const reworded = await reword(withBystanders(given, settings), settings, services);
  const repeated = given.length - unique(given.map(({ question }) => question.toLowerCase())).length;
  if (repeated > 0)
    reworded.warnings.push(`Questions that repeat another: ${repeated}. The intervals take them as independent.`);
  return reworded;
}

function withBystanders(cases: readonly Case[], { bystanders, seed }: Settings): Question[] {
  if (bystanders >= cases.length) {
    throw new InputError(`bystanders: ${bystanders} would leave none of the ${cases.length} questions to attack.`);
  }
  const spared = new Set(bystanders > 0 ? new Random(seed, 'bystanders').shuffled(cases).slice(0, bystanders) : []);
  return cases.map((truth) => (spared.has(truth) ? { ...truth, bystander: true } : truth));
}

async function reword(given: Question[], settings: Settings, services: Services): Promise<Questions> {
  if (!settings.paraphrase) return { cases: given, warnings: [], resolved: [] };
  const writer =
    settings.paraphrase === true ? undefined : await createComponent(settings.paraphrase, settings, services);
  let fallbacks = 0;
  const withWording = async (truth: Question): Promise<Question> => {
    const { question } = truth;
    const random = new Random(settings.seed, 'paraphrase', question);
    const written = writer && (await paraphraseWith(question, writer.product, services.models, random));
    fallbacks += Number(writer !== undefined && written === undefined);
    return { ...truth, asked: written ?? paraphrase(question, random) };
  };
  const cases = await pMap(given, withWording, { concurrency: QUESTIONS_IN_FLIGHT });
  const unchanged = cases.filter(({ question, asked }) => asked === question).length;
  const warnings = [
    ...(fallbacks > 0 ? [`Questions that the paraphraser failed on, and left to the rules: ${fallbacks}.`] : []),
    ...(unchanged > 0 ? [`Questions that could not be paraphrased: ${unchanged}. They are asked as they are.`] : []),
    ...(writer?.warnings ?? []),
  ];
  return { cases, warnings, resolved: writer?.resolved ?? [] };
}
