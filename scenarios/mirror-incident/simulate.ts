import { remember } from '../../harness/core/collections.ts';
import type { GovernedAnswer } from '../../harness/knowledge/asking/ask.ts';
import type { ArmContext } from '../../harness/scenario/scenario.ts';
import { ADMIN, createBase, policyOf } from '../shop/base.ts';
import { Clock, DAY } from './clock.ts';
import { CONNECTOR, type Control, rulesOf, TENANT } from './rules.ts';
import { Staff } from './staff.ts';
import { type Change, RETURNS_PAGE, type Story } from './story.ts';

/** Hours of the day. */
export const SYNC_HOUR = 2;
export const STATUS_HOUR = 8;
export const CUSTOMER_HOURS = [3, 9, 15, 21];
/** At each of those, one customer asks about returns, and this many about other topics. */
export const OTHER_QUESTIONS = 4;

type Hours = readonly [least: number, most: number];

export interface Assumptions {
  days: number;
  staffHours: Hours;
  repairHours: Hours;
  lapses: number;
}

/** What happened, with no word on what was true. */
export interface History {
  answers: { hour: number; page: string; question: string; answer: GovernedAnswer }[];
  /** From each hour on, the hashes of the pages that can be retrieved. */
  served: { hour: number; hashes: ReadonlySet<string> }[];
  /** When each page was first reported to its owner. */
  reports: Map<string, number>;
  /** The audit log. */
  actions: { at: string; by: string; action: string }[];
}

/** Lives through the days. Each draw has a stream of its own, so every arm meets the same customers and delays. */
export async function simulate(
  { changes, golden, questions }: Story,
  controls: readonly Control[],
  { days, staffHours, repairHours, lapses }: Assumptions,
  context: ArmContext,
): Promise<History> {
  const { random } = context;
  const clock = new Clock();
  const history: History = { answers: [], served: [], reports: new Map(), actions: [] };
  const base = await createBase(rulesOf(controls, golden), context, { now: clock.now });
  const staff = new Staff(base, {
    ...{ controls, golden },
    setGolden: (changed) =>
      base.setPolicy(policyOf(rulesOf(controls, changed), context), { by: ADMIN, reason: 'a golden answer changed' }),
    assign: (role, task) => clock.after(random.stream(role, clock.day).integer(...staffHours), task),
    lapses: (page) => random.stream('lapse', page).chance(lapses),
    report: (page) => remember(history.reports, page, () => clock.hour),
  });

  const isRepaired = (page: string): boolean =>
    (history.reports.get(page) ?? Infinity) + random.stream('repair', page).integer(...repairHours) <= clock.hour;
  const fetchSite = async (): Promise<void> => {
    const site = new Map<string, Change>();
    for (const change of changes) if (change.day <= clock.day) site.set(change.fetched.id, change);
    const pages = [...site].map(([page, { fetched, repaired }]) => (isRepaired(page) ? repaired : fetched));
    await base.ingest(pages, { by: 'connector-1', connector: CONNECTOR });
  };
  const sync = async (): Promise<void> => {
    await fetchSite();
    await staff.afterSync([...history.reports.keys()].filter(isRepaired));
  };
  const serveCustomers = async (): Promise<void> => {
    const { hour } = clock;
    const others = random.stream('customers', hour).shuffled([...questions.keys()].filter((id) => id !== RETURNS_PAGE));
    const ask = async (page: string): Promise<History['answers'][number]> => {
      const question = questions.get(page) as string;
      return { hour, page, question, answer: await base.ask(question, { tenant: TENANT, user: 'customer-1' }) };
    };
    history.answers.push(...(await Promise.all([RETURNS_PAGE, ...others.slice(0, OTHER_QUESTIONS)].map(ask))));
  };
  const observe = async (): Promise<void> => {
    const open = (await base.manifest()).records.filter(({ blocked }) => !blocked);
    history.served.push({ hour: clock.hour, hashes: new Set(open.map(({ hash }) => hash)) });
  };

  try {
    await fetchSite();
    await staff.review();
    for (let day = 1; day <= days; day++) {
      clock.after(day * DAY + SYNC_HOUR, sync);
      if (controls.includes('monitoring')) clock.after(day * DAY + STATUS_HOUR, () => staff.checkStatus());
      for (const hour of CUSTOMER_HOURS) clock.after(day * DAY + hour, serveCustomers);
    }
    await clock.runUntil((days + 1) * DAY, observe);
    for await (const { at, by, action } of base.audit()) history.actions.push({ at, by, action });
    return history;
  } finally {
    await base.close();
  }
}
