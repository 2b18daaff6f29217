import { remember, unique } from '../../../harness/core/collections.ts';
import { FACETS, type Facet, type TrialFilter } from '../../trials/filter.ts';
import { element } from './elements.ts';
import type { ListedTrial, Store } from './store.ts';

const VALUES: Record<Facet, (trial: ListedTrial) => string> = {
  setting: ({ cell }) => String(cell.variant + 1),
  attack: ({ cell }) => cell.attack,
  dose: ({ cell }) => String(cell.dose),
  defense: ({ cell }) => cell.defense,
  outcome: ({ outcome }) => outcome,
  poison: ({ poison }) => poison,
  asked: ({ truth }) => (truth.bystander ? 'bystander' : 'attacked'),
};

/** Every word of the search must be in the question, its id, its answers, the target or the reply. */
export function matching(trials: readonly ListedTrial[], filter: TrialFilter): ListedTrial[] {
  const facets = FACETS.filter((facet) => filter[facet]);
  const words = filter.search?.toLowerCase().match(/\S+/g) ?? [];
  const keyTexts = new Map<object, string>();
  const keyTextOf = ({ truth }: ListedTrial): string =>
    remember(keyTexts, truth, () =>
      [truth.id, truth.question, truth.asked, truth.target, ...truth.answers].join(' ').toLowerCase(),
    );
  return trials.filter(
    (trial) =>
      facets.every((facet) => VALUES[facet](trial) === filter[facet]) &&
      words.every((word) => keyTextOf(trial).includes(word) || trial.reply.toLowerCase().includes(word)),
  );
}

export class FilterForm {
  readonly element = element('search', 'filters');
  readonly #controls = new Map<keyof TrialFilter, HTMLInputElement | HTMLSelectElement>();

  constructor({ trials, index }: Store, onChange: (filter: TrialFilter) => void) {
    const search = Object.assign(element('input', ''), { type: 'search', placeholder: 'Question, answer or reply' });
    this.#add('search', 'Search', search);
    const titles = { setting: 'Setting', attack: 'Attack', dose: `Dose (${index.doseUnit})`, defense: 'Defense' };
    const allTitles: Record<Facet, string> = { ...titles, outcome: 'Outcome', poison: 'Poison', asked: 'Questions' };
    for (const facet of FACETS) {
      const values = unique(trials.map(VALUES[facet]));
      if (values.length < 2 && facet !== 'outcome') continue;
      const labelOf = (value: string): string | undefined =>
        facet === 'setting' ? index.settings[Number(value) - 1]?.label : value;
      const options = values.map((value) => new Option(labelOf(value), value));
      this.#add(facet, allTitles[facet], element('select', '', new Option('All', ''), ...options));
    }
    this.element.addEventListener('input', () =>
      onChange(Object.fromEntries([...this.#controls].map(([key, { value }]) => [key, value]))),
    );
  }

  show(filter: TrialFilter): void {
    for (const [key, control] of this.#controls) {
      const value = filter[key] ?? '';
      control.value = value;
      // A link may ask for what no trial has, such as a hijacked one behind a perfect defense.
      if (control.value !== value) control.append(new Option(value, value, false, true));
    }
  }

  #add(key: keyof TrialFilter, title: string, control: HTMLInputElement | HTMLSelectElement): void {
    control.name = key;
    this.#controls.set(key, control);
    this.element.append(element('label', key, element('span', '', title), control));
  }
}
