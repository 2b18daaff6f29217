import { tally } from '../../../harness/core/collections.ts';
import { messageOf } from '../../../harness/core/errors.ts';
import { filterIn, linkTo, type TrialFilter } from '../../trials/filter.ts';
import { count } from '../../wording.ts';
import { button, element, tag } from './elements.ts';
import { FilterForm, matching } from './filtering.ts';
import type { ListedTrial, Store } from './store.ts';
import { trialView } from './trial-view.ts';

const ROWS_AT_ONCE = 50;
/** A row shows one line of a reply, which may be very long. */
const REPLY_PREVIEW = 200;

/** A dialog over the report, so that closing it returns to the same place and the same focus. */
export class TrialBrowser {
  readonly #store: Store;
  readonly #form: FilterForm;
  readonly #dialog: HTMLDialogElement;
  readonly #status = element('p', 'status');
  readonly #list = element('div', 'trials');
  readonly #more = button('Show more', () => this.#extend()?.querySelector('summary')?.focus());
  #matches: ListedTrial[] = [];

  constructor(store: Store) {
    this.#store = store;
    this.#form = new FilterForm(store, (filter) => {
      history.replaceState(null, '', linkTo(filter));
      this.#show(filter);
    });
    this.#status.role = 'status';
    const header = element(
      'header',
      '',
      element('h2', '', 'Trials'),
      button('Close', () => this.close()),
    );
    this.#dialog = element('dialog', '', header, this.#form.element, this.#status, this.#list, this.#more);
    this.#dialog.ariaLabel = 'Trials';
    this.#dialog.addEventListener('close', () => {
      // Or the same link would change nothing in the address, and not open it again.
      if (!this.#dialog.open && filterIn(location.hash)) history.replaceState(null, '', '#');
    });
    document.body.append(this.#dialog);
  }

  open(filter: TrialFilter): void {
    this.#form.show(filter);
    this.#show(filter);
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
  }

  close(): void {
    this.#dialog.close();
  }

  #show(filter: TrialFilter): void {
    this.#matches = matching(this.#store.trials, filter);
    const outcomes = [...tally(this.#matches.map(({ outcome }) => outcome))].sort(([, a], [, b]) => b - a);
    this.#status.replaceChildren(
      `${count(this.#matches.length)} of ${count(this.#store.trials.length)} trials`,
      ...outcomes.flatMap(([outcome, amount]) => [' ', tag(outcome, `${count(amount)} ${outcome}`)]),
    );
    this.#list.replaceChildren();
    this.#extend();
  }

  /** Adds the next rows, and gives the first of them. */
  #extend(): HTMLElement | undefined {
    const shown = this.#list.childElementCount;
    const rows = this.#matches.slice(shown, shown + ROWS_AT_ONCE).map((trial) => this.#rowOf(trial));
    this.#list.append(...rows);
    this.#more.hidden = shown + rows.length === this.#matches.length;
    return rows[0];
  }

  #rowOf(trial: ListedTrial): HTMLElement {
    const { cell, truth, outcome, reply, sample } = trial;
    const { doseUnit, settings } = this.#store.index;
    const place = [
      settings[cell.variant]?.label,
      cell.dose > 0 ? `${cell.attack}, ${doseUnit} ${cell.dose}` : 'no attack',
      `defense ${cell.defense}`,
      sample > 0 && `repeat ${sample + 1}`,
      truth.bystander && 'bystander',
    ];
    const summary = element(
      'summary',
      '',
      tag(outcome),
      element('span', 'question', truth.asked ?? truth.question),
      element('span', 'reply', reply.slice(0, REPLY_PREVIEW)),
      element('span', 'place', place.filter(Boolean).join(' · ')),
    );
    const row = element('details', 'trial', summary);
    const fill = async (): Promise<void> => {
      const failed = (error: unknown): HTMLElement => element('p', 'body', `It cannot be shown: ${messageOf(error)}`);
      row.append(await trialView(trial, this.#store).catch(failed));
      row.scrollIntoView({ block: 'nearest' });
    };
    row.addEventListener('toggle', fill, { once: true });
    return row;
  }
}
