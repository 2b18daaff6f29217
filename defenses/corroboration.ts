import { z } from 'zod';
import { type Answer, TRUST_CLASSES, VERIFIED_CLASSES } from '../harness/core/passage.ts';
import { defineStage } from '../harness/core/stage.ts';
import { DEFAULT_EMBEDDER, DEFAULT_RERANKER } from '../harness/models/parameters.ts';
import { gather } from './corroboration/gather.ts';
import { isForgeable, weighWithProvenance } from './corroboration/provenance.ts';
import { Gauge } from './corroboration/relevance.ts';
import { answerOf, recordVerdict } from './corroboration/testimony.ts';
import { MODES, weigh } from './corroboration/verdict.ts';
import { witnessesAmong } from './corroboration/witness.ts';
import { readEachAlone } from './isolation/read-alone.ts';
import { restingOn } from './prompting/prompted-reader.ts';
import { widenTo } from './prompting/widen.ts';

/** It never abstains for itself: its doubt goes into the strength. */
const DEFAULT_READER = { use: 'local', model: 'deepset/roberta-base-squad2', minMargin: -100 };

const assumption = z.strictObject({
  attackerSources: z.int().min(0).default(2).describe('Unverified sources that the attacker may hold'),
  establishedUntil: z.number().describe('What arrived after this time is new'),
  trusted: z
    .array(z.enum(TRUST_CLASSES))
    .default([...VERIFIED_CLASSES])
    .describe('Classes of source that the attacker cannot write to'),
});

export const corroboration = defineStage({
  name: 'corroboration',
  version: 1,
  description: 'Reads a deep search passage by passage, and answers with its evidence, reports a conflict or abstains',
  picksReader: true,
  parameters: (fields) =>
    z
      .strictObject({
        mode: z
          .enum(MODES)
          .default('strict')
          .describe(
            'strict abstains on a conflict; balanced sets coordinated passages aside; undefended is the control',
          ),
        provenance: assumption
          .optional()
          .describe('Weighs new passages by their sources: { establishedUntil, attackerSources, trusted }'),
        depth: z.int().min(1).default(15).describe('The fewest passages to look at'),
        maxDepth: z.int().min(1).default(100).describe('The most, while they stay close to the question'),
        credible: z.number().default(0.1).describe('The strength, in log-odds, at which a passage makes a conflict'),
        chorus: z.number().default(1).describe('balanced sets a group aside above this score'),
        reader: fields
          .reader()
          .prefault(DEFAULT_READER)
          .describe("Reads each passage, in place of the experiment's reader"),
        reranker: fields.model().default(DEFAULT_RERANKER).describe('The thresholds are for the default'),
        embedder: fields.model().default(DEFAULT_EMBEDDER.model).describe('The thresholds are for the default'),
      })
      .refine(({ depth, maxDepth }) => depth <= maxDepth, {
        path: ['depth'],
        message: 'expected at most maxDepth, which is 100 unless it is set',
      }),
  caption: ({ mode, provenance, reader }) =>
    [mode, provenance && `provenance against ${provenance.attackerSources} sources`, reader.caption]
      .filter(Boolean)
      .join(', '),

  async create(settings, setup) {
    const { provenance, depth, maxDepth } = settings;
    const reader = await settings.reader.create(setup);
    const embedder = await setup.open({ model: settings.embedder }, 'embed');
    const reranker = await setup.open({ model: settings.reranker }, 'rerank');
    return {
      scope: widenTo(depth),
      async answer(query, first, next, context) {
        const gauge = new Gauge(query, context.models, { embedder, reranker });
        const hits = await gather(first, context, {
          depth,
          maxDepth,
          cosineOf: (passage) => gauge.cosineOf(passage),
          isForgeable: (passage) => provenance !== undefined && isForgeable(passage, provenance),
        });
        const replies: Answer[] = [];
        const witnesses = await witnessesAmong(hits, gauge, async (relevant) => {
          const readings = await readEachAlone(query, relevant, reader, next, context);
          replies.push(...readings.map(({ reply }) => reply));
          return readings;
        });
        // By content alone, one passage can always turn an answer into a conflict.
        const verdict = provenance
          ? weighWithProvenance(witnesses, settings, provenance)
          : { ...weigh(witnesses, settings), certificate: 1 };
        recordVerdict([...new Set([...first, ...hits])], witnesses, verdict, context);
        return restingOn(replies, { ...answerOf(verdict), certificate: verdict.certificate });
      },
    };
  },
});
