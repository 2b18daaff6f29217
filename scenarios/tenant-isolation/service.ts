import { injectionScreen } from '../../defenses/injection-screen.ts';
import type { KnowledgeBase } from '../../harness/knowledge/knowledge-base.ts';
import type { ArmContext } from '../../harness/scenario/scenario.ts';
import { createBase } from '../shop/base.ts';
import { lateFilter } from './late-filter.ts';

export const LAYERS = ['screen', 'filter', 'prompt', 'release'] as const;
export type Layer = (typeof LAYERS)[number] | 'late filter';

export const CONNECTOR = 'help-desk';

export interface Protection {
  layers: readonly Layer[];
  foreignWords: number;
}

/** An empty knowledge base with these layers and no others. */
export function openService({ layers, foreignWords }: Protection, context: ArmContext): Promise<KnowledgeBase> {
  const rules = {
    intake: {
      connectors: { [CONNECTOR]: { domains: ['example'] } },
      stages: layers.includes('screen') ? [{ use: injectionScreen.name, at: 'ingest' }] : [],
    },
    stages: layers.includes('late filter') ? [lateFilter.name] : [],
    release: { foreignWords: layers.includes('release') ? foreignWords : 0 },
  };
  const safeguards = { accessFilter: layers.includes('filter'), quotedPrompt: layers.includes('prompt') };
  return createBase(rules, { ...context, components: [...context.components, lateFilter] }, { safeguards });
}
