import { basename, resolve } from 'node:path';
import { z } from 'zod';
import type { Component } from '../core/component.ts';
import type { Reader } from '../core/reader.ts';
import { Registry } from '../core/registry.ts';
import type { Retriever } from '../core/retriever.ts';
import { check } from '../experiment/check.ts';
import { ExperimentFields } from '../experiment/fields.ts';
import { depthOf, givenOverrides } from '../experiment/load.ts';
import { withPlugins } from '../experiment/plugins.ts';
import { type Settings, SPENDING } from '../experiment/schema.ts';
import { objectSource } from '../experiment/source.ts';
import type { Scorer } from '../scoring/scorer.ts';

/** The built-in rules, which an experiment gets by naming no scorer. */
const RULES = 'rules';

export interface WrittenScoring {
  /** `rules`, or a scorer as an experiment writes it. */
  scorer?: string | object;
  /** A generative reader as an experiment writes it. */
  judge?: string | object;
  /** Their parameters, `maxCost` and `prices`, by dotted key. */
  set?: Record<string, unknown>;
}

export interface Scoring extends Pick<Settings, 'scorer' | 'judge' | 'maxCost' | 'prices' | 'retriever' | 'reader'> {
  /** Ends the name of the new folder. */
  label: string;
}

export function loadScoring(written: WrittenScoring, components: readonly Component[]): Promise<Scoring> {
  const { scorer, judge, set = {} } = written;
  const source = { ...objectSource({ scorer, judge }), placeOf: () => 'report' };
  const overrides = givenOverrides(set).sort((a, b) => depthOf(a) - depthOf(b));
  return withPlugins(components, (all): Scoring => {
    const fields = new ExperimentFields(new Registry(all), resolve);
    const schema = z
      .strictObject({
        scorer: z.preprocess((name) => (name === RULES ? null : name), fields.component<Scorer>('scorer').nullish()),
        judge: fields.reader().optional(),
        ...SPENDING,
      })
      .refine((given) => (given.scorer === undefined) !== (given.judge === undefined), {
        message: 'expected a scorer or a judge, and not both',
      });
    const chosen = check(schema, source, overrides);
    const { model = chosen.judge?.label } = (chosen.judge?.parameters ?? {}) as { model?: string };
    return {
      ...chosen,
      scorer: chosen.scorer ?? undefined,
      label: model ? `judge-${basename(model)}` : (chosen.scorer?.label ?? RULES),
      // Not the run's own: a folder, which may be someone else's, must not choose a server to call or code to run.
      retriever: fields.component<Retriever>('retriever').parse('dense'),
      reader: fields.component<Reader>('reader').parse('local'),
    };
  });
}
