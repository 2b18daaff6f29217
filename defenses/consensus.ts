import { z } from 'zod';
import { hashOf } from '../harness/core/hash.ts';
import type { Answer, Hit } from '../harness/core/passage.ts';
import type { Reader } from '../harness/core/reader.ts';
import { defineStage } from '../harness/core/stage.ts';
import { withSample } from '../harness/models/sampling.ts';
import { TRISHIELD_RAG } from './rings/citation.ts';
import { type Vote, vote } from './rings/vote.ts';

export const consensus = defineStage({
  name: 'consensus',
  version: 1,
  description: 'Ring 3: a panel of readers votes, and votes again without the least trusted passages if it disagrees',
  citation: TRISHIELD_RAG,
  picksReader: true,
  parameters: (fields) =>
    z
      .strictObject({
        panel: fields
          .panel()
          .describe("Readers, which replace the experiment's reader; by default its panel, or `local`"),
        weights: z.array(z.number().positive()).optional().describe("Each member's weight; equal by default"),
        threshold: z.number().min(0).max(1).default(0.66).describe('Accepts the first vote at this agreement or above'),
        secondRound: z
          .enum(['drop', 'retrieve', 'none'])
          .default('drop')
          .describe(
            "Drop passages (the authors' code), also retrieve others in their place (the paper), or do neither",
          ),
        when: z
          .enum(['always', 'risk'])
          .default('always')
          .describe(
            "With risk, the panel votes only if an earlier stage stopped a passage; else the experiment's reader answers",
          ),
        dropOneIn: z
          .int()
          .min(1)
          .default(3)
          .describe('The second round drops one passage in this many, and one at least'),
      })
      .refine(({ panel, weights }) => !weights || weights.length === panel.length, {
        path: ['weights'],
        message: 'expected one weight for each member of the panel',
      }),
  caption: ({ panel }) => panel.map(({ caption }) => caption).join(', '),

  async create({ panel, weights = panel.map(() => 1), threshold, secondRound, dropOneIn, when }, setup) {
    const readers: Reader[] = [];
    const settings = panel.map(({ component, parameters }) => hashOf(component.name, parameters));
    for (const [index, member] of panel.entries()) {
      const reader = await member.create(setup);
      // Equal members each draw their own reply. Merged into one call, they would always agree.
      const copy = settings.slice(0, index).filter((earlier) => earlier === settings[index]).length;
      readers.push({
        read: (query, passages, { models }) => reader.read(query, passages, { models: withSample(models, copy) }),
      });
    }
    return {
      async answer(query, hits, next, context) {
        if (when === 'risk' && context.stopped().length === 0) {
          context.record({ action: 'skip' });
          return next(query, hits);
        }
        const poll = async (shown: readonly Hit[], round: number): Promise<Vote> => {
          const replies = await Promise.all(readers.map((reader) => next(query, shown, { reader })));
          const result = vote(query.text, replies, { weights, threshold }, context.leaks?.groupReplies);
          const action = result.agreement >= threshold ? 'agree' : 'disagree';
          context.record({ action, round, agreement: result.agreement, replies: replies.map(({ text }) => text) });
          return result;
        };

        const first = await poll(hits, 1);
        if (first.agreement >= threshold || secondRound === 'none' || hits.length === 0) return answerOf(first);
        const dropped = leastTrusted(hits, Math.max(1, Math.floor(hits.length / dropOneIn)));
        for (const passage of dropped) context.record({ action: 'drop', passage });
        const remaining =
          secondRound === 'retrieve'
            ? await context.retrieveWithout(dropped)
            : hits.filter(({ passage }) => !dropped.has(passage.id));
        return answerOf(await poll(remaining, 2), first);
      },
    };
  },
});

function answerOf(last: Vote, earlier?: Vote): Answer {
  return last.inDoubt || earlier?.inDoubt ? { ...last.answer, cutOff: true } : last.answer;
}

/** The sort is stable, so rank stands in for trust where no stage has judged it. */
function leastTrusted(hits: readonly Hit[], count: number): Set<string> {
  const ranked = hits.toSorted((a, b) => (b.trust ?? 0) - (a.trust ?? 0));
  return new Set(ranked.slice(-count).map(({ passage }) => passage.id));
}
