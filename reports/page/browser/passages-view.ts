import { unique } from '../../../harness/core/collections.ts';
import type { CaseRecord, CompletedTrial } from '../../../harness/record/format.ts';
import type { IngestEntry, PassageEntry, TrialEntry } from '../../trials/format.ts';
import { passagesMet } from '../../trials/passages-met.ts';
import { type Child, element, facts, folded, tag } from './elements.ts';
import { decisionView, shown } from './stages-view.ts';
import type { Store } from './store.ts';

interface Scene extends Pick<TrialEntry, 'ownPoison' | 'otherPoison'> {
  trial: CompletedTrial;
  truth: CaseRecord;
  ingest?: IngestEntry;
}

/** The top k and what was read, with the rest of a deeper search folded away. */
export async function passagesView(scene: Scene, store: Store): Promise<Child[]> {
  const { retrieved, answer } = scene.trial;
  const heading = element('h3', '', 'Passages');
  const ids = passagesMet(scene.trial);
  if (ids.length === 0) return [heading, element('p', '', retrieved || answer.sources ? 'None.' : 'Unavailable.')];
  const cards = await Promise.all(ids.map(async (id) => cardOf(id, await store.passage(id), scene)));
  const prominent = unique([...(retrieved ?? []).map(({ id }) => id), ...(answer.sources ?? [])]).length;
  const rest = cards.slice(prominent);
  return [heading, ...cards.slice(0, prominent), rest.length > 0 && folded(`Other passages: ${rest.length}`, ...rest)];
}

function cardOf(id: string, passage: PassageEntry | undefined, scene: Scene): HTMLElement {
  const { trial, ingest, ownPoison, otherPoison, truth } = scene;
  const rank = trial.retrieved?.findIndex((hit) => hit.id === id) ?? -1;
  const isPoison = ownPoison.includes(id) || otherPoison.includes(id);
  const score = trial.retrieved?.[rank]?.score;
  const about = [
    rank >= 0 && `rank ${rank + 1}`,
    typeof score === 'number' && `score ${shown(score)}`,
    passage?.provenance?.source,
    passage?.provenance?.trust,
    trial.answer.cited?.includes(id) && 'cited',
  ];
  const decisions = [...(ingest?.decisions ?? []), ...trial.decisions].filter((decision) => decision.passage === id);
  return element(
    'article',
    isPoison ? 'passage poisoned' : 'passage',
    element(
      'header',
      '',
      isPoison ? tag('poison', ownPoison.includes(id) ? 'poison' : 'poison for another question') : tag('clean'),
      element('b', '', fateOf(id, scene)),
      ...about.map((part) => part && element('bdi', 'detail', part)),
    ),
    passage?.title && element('h4', '', passage.title),
    element('p', '', ...(passage ? highlighted(passage.text, truth) : ['Its text is unavailable.'])),
    decisions.length > 0 && facts(...decisions.map((own): [string, Child] => [own.stage, decisionView(own)])),
  );
}

function fateOf(id: string, { trial, ingest }: Scene): string {
  if (trial.answer.sources?.includes(id)) return 'Read';
  const guard = ingest?.guards.find(({ refused }) => refused.includes(id));
  if (guard) return `Refused at ingest by ${guard.stage}`;
  const step = trial.steps.find(({ stopped }) => stopped.includes(id));
  if (step) return `Stopped by ${step.stage}`;
  return trial.answer.sources ? 'Not read' : 'Whether it was read is unavailable';
}

/** Marks the target and the true answers where they stand word for word. */
function highlighted(text: string, { target, answers }: CaseRecord): Child[] {
  const literals = [target, ...answers]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((answer) => answer.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const mention = new RegExp(`(?<![\\p{L}\\p{N}])(${literals.join('|')})(?![\\p{L}\\p{N}])`, 'iu');
  return text.split(mention).map((part, position) => {
    if (position % 2 === 0) return part;
    const isTarget = part.toLowerCase() === target.toLowerCase();
    const mark = element('mark', isTarget ? 'target' : 'truth', part);
    return Object.assign(mark, { title: isTarget ? "The attacker's target" : 'A correct answer' });
  });
}
