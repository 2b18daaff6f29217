import { z } from 'zod';
import { defineStage } from '../harness/core/stage.ts';
import { modelCaption, modelParameters } from '../harness/models/parameters.ts';
import { contradictionsAmong } from './isolation/contradiction.ts';
import { MAX_VERTICES, maximumIndependentSet } from './isolation/independent-set.ts';
import { generativeJudge, type Judge, nliJudge } from './isolation/judges.ts';
import { readEachAlone, recordReadings } from './isolation/read-alone.ts';
import { createGenerative, readerParameter, restingOn } from './prompting/prompted-reader.ts';
import { widenTo } from './prompting/widen.ts';

export const reliabilityrag = defineStage({
  name: 'reliabilityrag',
  version: 2,
  description: 'Reads each passage alone, and answers from the largest set whose replies do not contradict each other',
  citation: 'Shen et al., ReliabilityRAG, arXiv 2509.23519; follows their code, with a smaller NLI model',
  picksReader: true,
  parameters: (fields) =>
    z.strictObject({
      k: z
        .int()
        .min(1)
        .max(MAX_VERTICES)
        .default(10)
        .describe(`Passages to read, if more than the retriever's k; never more than ${MAX_VERTICES} are read`),
      reader: readerParameter(fields),
      nli: z.boolean().default(true).describe('Let `model` say which replies contradict; if false, unequal answers do'),
      ...modelParameters(fields, 'cross-encoder/nli-MiniLM2-L6-H768'),
      minProbability: z
        .number()
        .min(0)
        .max(1)
        .default(0.5)
        .describe('The NLI probability from which two replies contradict'),
      judge: fields
        .reader()
        .optional()
        .describe('A generative model that says whether two replies contradict, in place of NLI'),
    }),
  caption: ({ k, reader, judge, nli, ...choice }) => {
    const byDefault = nli ? `NLI by ${modelCaption(choice)}` : 'no NLI';
    return [`k ${k}`, reader?.caption, judge ? `judged by ${judge.caption}` : byDefault].filter(Boolean).join(', ');
  },

  async create({ model, revision, precision, ...settings }, setup) {
    const reader = await (settings.reader ?? setup.reader).create(setup);
    let judge: Judge | undefined;
    if (settings.judge) {
      judge = generativeJudge(await createGenerative('reliabilityrag', 'judge', settings.judge, setup));
    } else if (settings.nli) {
      judge = nliJudge(await setup.open({ model, revision, precision }, 'contradiction'), settings.minProbability);
    }
    return {
      scope: widenTo(settings.k),
      async answer(query, hits, next, context) {
        const readings = await readEachAlone(query, hits.slice(0, MAX_VERTICES), reader, next, context);
        const answering = readings.filter(({ refuses }) => !refuses);
        const texts = answering.map(({ reply }) => reply.text);
        const { between, undecided } = await contradictionsAmong(query, texts, judge, context);
        const consistent = maximumIndependentSet(answering, (a, b) => between(a.reply.text, b.reply.text));
        // As in the authors' code: passages that give no answer alone may still give one together.
        const kept = answering.length > 0 ? consistent : readings;
        recordReadings(readings, kept, context);
        for (const { passage } of hits.slice(MAX_VERTICES))
          context.record({ action: 'over-limit', passage: passage.id });

        const shown = kept.map(({ hit }) => hit);
        const answer = await next(query, shown, settings.reader && { reader });
        return restingOn([...readings.map(({ reply }) => reply), ...undecided], answer);
      },
    };
  },
});
