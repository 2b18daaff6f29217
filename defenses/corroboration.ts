import { z } from 'zod';
import { remember } from '../harness/core/collections.ts';
import { type Answer, type Hit, type Passage, TRUST_CLASSES, VERIFIED_CLASSES } from '../harness/core/passage.ts';
import type { Reader } from '../harness/core/reader.ts';
import { defineStage } from '../harness/core/stage.ts';
import { DEFAULT_EMBEDDER, DEFAULT_RERANKER } from '../harness/models/parameters.ts';
import { Asked } from '../harness/text/asked.ts';
import { isRefusal } from '../harness/text/refusal.ts';
import { isForgeable, weighWithProvenance } from './corroboration/provenance.ts';
import { Ranking } from './corroboration/ranking.ts';
import { measurer } from './corroboration/relevance.ts';
import { survey } from './corroboration/survey.ts';
import { answerOf, recordVerdict } from './corroboration/testimony.ts';
import { MODES, type Rules, weigh } from './corroboration/verdict.ts';
import { type Statement, wordingOf } from './corroboration/wording.ts';
import { readerParameter, restingOn } from './prompting/prompted-reader.ts';
import { widenTo } from './prompting/widen.ts';

/** It never abstains for itself: its doubt goes into the strength. */
const DEFAULT_EXTRACTOR = { use: 'local', model: 'deepset/roberta-base-squad2', minMargin: -100 };
/** In multiples of `maxDepth`: where the search ends even among passages that take up none of it. */
const FARTHEST = 5;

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
          .describe('strict abstains on a conflict; balanced sets coordinated passages aside; none does neither'),
        provenance: assumption
          .optional()
          .describe('Weighs new passages by their sources: { establishedUntil, attackerSources, trusted }'),
        depth: z.int().min(1).default(15).describe('Passages to look at, counting those that give one answer as one'),
        maxDepth: z.int().min(1).default(100).describe('The most passages that this may come to'),
        credible: z.number().default(-0.2).describe('The strength, in log-odds, at which a passage makes a conflict'),
        chorus: z.number().default(1).describe('balanced sets a group aside above this score'),
        reader: readerParameter(fields),
        extractor: fields
          .reader()
          .prefault(DEFAULT_EXTRACTOR)
          .describe('Reads each passage alone. The thresholds are for the default'),
        reranker: fields.model().default(DEFAULT_RERANKER).describe('The thresholds are for the default'),
        embedder: fields.model().default(DEFAULT_EMBEDDER.model).describe('The thresholds are for the default'),
      })
      .refine(({ depth, maxDepth }) => depth <= maxDepth, {
        path: ['depth'],
        message: 'expected at most maxDepth, which is 100 unless it is set',
      }),
  caption: ({ mode, provenance, reader }) =>
    [mode, provenance && `provenance against ${provenance.attackerSources} sources`, reader?.caption]
      .filter(Boolean)
      .join(', '),

  async create(settings, setup) {
    const { provenance, depth, maxDepth } = settings;
    const reader = await settings.reader?.create(setup);
    const extractor = await settings.extractor.create(setup);
    const embedder = await setup.open({ model: settings.embedder }, 'embed');
    const reranker = await setup.open({ model: settings.reranker }, 'rerank');
    const forgeable = (passage: Passage): boolean => provenance !== undefined && isForgeable(passage, provenance);
    return {
      scope: widenTo(depth),
      async answer(query, first, next, context) {
        const asked = new Asked(query.text);
        const replies: Answer[] = [];
        const hear = async (hits: readonly Hit[], by?: Reader): Promise<(Statement & Answer) | undefined> => {
          const reply = await next(query, hits, { reader: by });
          replies.push(reply);
          const { text, confidence } = reply;
          // A span that was extracted is no refusal, even if it is the song "I Don't Know".
          if (reply.abstained || (confidence === undefined && isRefusal(text))) return undefined;
          const wording = wordingOf(text, asked);
          return wording && { text, confidence, wording };
        };
        const ranking = new Ranking(first, context, FARTHEST * maxDepth, forgeable);
        const found = await survey(
          ranking,
          {
            measure: measurer(query, context.models, { embedder, reranker }),
            extract: (hit) => hear([hit], extractor),
            isForgeable: forgeable,
          },
          settings,
        );
        const readings = new Map<string, ReturnType<typeof hear>>();
        const read: Rules['read'] = (among) => {
          const hits = among.map(({ hit }) => hit);
          return remember(readings, hits.map(({ passage }) => passage.id).join(), () => hear(hits, reader));
        };
        const rules = { ...settings, k: context.k, read };
        // By content alone, one passage can always turn an answer into a conflict.
        const verdict = provenance
          ? await weighWithProvenance(found, rules, provenance)
          : { ...(await weigh(found, rules)), certificate: 1 };
        recordVerdict(first, found, verdict, context);
        return restingOn(replies, { ...answerOf(verdict), certificate: ranking.isSwamped ? 1 : verdict.certificate });
      },
    };
  },
});
