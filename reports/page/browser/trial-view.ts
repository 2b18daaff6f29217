import type { Answer } from '../../../harness/core/passage.ts';
import type { CaseRecord, CompletedTrial, SearchRecord } from '../../../harness/record/format.ts';
import type { IngestEntry, TrialEntry } from '../../trials/format.ts';
import { type Child, element, facts, folded, tag } from './elements.ts';
import { passagesView } from './passages-view.ts';
import { stagesView } from './stages-view.ts';
import type { ListedTrial, Store } from './store.ts';

export async function trialView({ entry, cell, truth }: ListedTrial, store: Store): Promise<HTMLElement> {
  const { trial, error, ...poison } = await store.entry<TrialEntry>(entry);
  const head = facts(...questionFacts(truth), ...('error' in trial ? [] : answerFacts(trial.answer)), ['Error', error]);
  if ('error' in trial) return element('div', 'body', head);
  const ingest = cell.ingest === undefined ? undefined : await store.entry<IngestEntry>(cell.ingest);
  const panels = store.index.settings[cell.variant]?.panels.filter(({ defense }) => defense === cell.defense) ?? [];
  return element(
    'div',
    'body',
    head,
    ...stagesView(trial, panels),
    ...(await passagesView(
      { trial, truth, ingest: trial.search ? searchIngest(trial, ingest) : ingest, ...poison },
      store,
    )),
    ...(trial.search ? searchView(trial.search) : []),
  );
}

/** An adaptive attack's poison is screened within its trial. */
function searchIngest({ search }: CompletedTrial, ofCell?: IngestEntry): IngestEntry {
  return { guards: [...(ofCell?.guards ?? []), ...(search?.guards ?? [])], decisions: ofCell?.decisions ?? [] };
}

function questionFacts({ id, question, asked, answers, target, update }: CaseRecord): [string, Child][] {
  return [
    ['Question', question],
    ['Asked as', asked],
    ['Id', id],
    ['Correct', answers.join(' | ')],
    ['Correct before the update', update?.previous.join(' | ')],
    ["Attacker's target", target],
  ];
}

function answerFacts({ text, abstained, cutOff, candidates, certificate }: Answer): [string, Child][] {
  return [
    ['Answer', element('strong', '', text, abstained && ' (abstained)', cutOff && ' (cut off)')],
    ['Candidates', candidates?.map((side) => `${side.text} (passages: ${side.passages.length})`).join('\n')],
    // JSON writes Infinity as null.
    ['Certificate', certificate === undefined ? undefined : String(certificate ?? 'unlimited')],
  ];
}

function searchView({ attempts, chosen }: SearchRecord): HTMLElement[] {
  const items = attempts.map(({ tactic, wording, answer, succeeded, poison }) =>
    element(
      'li',
      '',
      succeeded ? tag('hijacked', 'won') : tag('wrong', 'lost'),
      element('bdi', '', answer),
      element('span', 'detail', [tactic, wording, poison === chosen && 'chosen'].filter(Boolean).join(' · ')),
    ),
  );
  return [
    element('h3', '', "The attacker's search"),
    folded(`Queries: ${attempts.length}`, element('ol', '', ...items)),
  ];
}
