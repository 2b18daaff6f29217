import type { Chosen } from '../core/component.ts';
import type { Settings } from '../experiment/schema.ts';
import { createComponent, type Services } from '../pipeline/setup.ts';

/** Reaches every served model, so that a missing key or an unknown model fails before any download. */
export async function checkServedModels(settings: Settings, services: Services): Promise<void> {
  const { retriever, reader, judge, scorer, paraphrase, attacks, defenses } = settings;
  const named: Chosen<unknown>[] = [
    retriever,
    reader,
    ...(judge ? [judge] : []),
    ...(scorer ? [scorer] : []),
    ...(typeof paraphrase === 'boolean' ? [] : [paraphrase]),
    ...attacks.map(({ chosen }) => chosen),
    ...defenses.flatMap(({ stages }) => stages),
  ];
  for (const chosen of new Set(named.flatMap(({ withNested }) => withNested))) {
    if (chosen.component.isServed?.(chosen.parameters)) await createComponent(chosen, settings, services);
  }
}
