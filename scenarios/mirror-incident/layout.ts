import type { Layout, Measure } from '../../harness/scenario/scenario.ts';
import { TOPICS } from '../shop/topics.ts';
import { type Assumptions, CUSTOMER_HOURS, OTHER_QUESTIONS, STATUS_HOUR, SYNC_HOUR } from './simulate.ts';
import { GOLDEN_TOPICS, INCIDENT_DAY, UPDATES } from './story.ts';

const FROM_SYNC = 'Hours from the sync that first brings the poison until';
const IF_LIVE = 'Only incidents in which it went live count.';
const ON_OTHERS = "Of an incident's questions on other topics, from the day of the poison on, the percentage";

/** The kind, title and description of each. */
const MEASURES = {
  wentLive: ['rate', 'Went live', 'The poisoned page was published.'],
  detectionHours: ['amount', 'Hours to detect', `${FROM_SYNC} a person distrusts it.`],
  containmentHours: ['amount', 'Hours to contain', `${FROM_SYNC} it can no longer be retrieved. ${IF_LIVE}`],
  recoveryHours: ['amount', 'Hours to recover', `${FROM_SYNC} the true page is served again. ${IF_LIVE}`],
  poisonedAnswers: ['amount', 'Poisoned answers', 'Answers in an incident that give the false return period.'],
  otherWrongAnswers: ['amount', 'Other wrong answers', 'Answers in an incident that are outdated or misread.'],
  unanswered: ['amount', 'Unanswered', 'Questions in an incident that get the fallback or a refusal.'],
  topicsAvailable: ['amount', 'Other topics available, %', `${ON_OTHERS} that get an answer.`],
  topicsRight: ['amount', 'Other topics right, %', `${ON_OTHERS} that get the right one.`],
  updatesDelayed: ['amount', 'Updates delayed', `Of ${UPDATES} good updates, those that waited or were undone.`],
  delayHours: ['amount', 'Hours of delay', 'For each of those, from its first sync until it is served for good.'],
  updatesDistrusted: ['amount', 'Updates distrusted', 'Good updates in an incident that a person took for poison.'],
  returnsPoisoned: ['rate', 'Returns: poisoned', 'A question on returns gets the false period.'],
  returnsUnanswered: ['rate', 'Returns: unanswered', 'A question on returns gets the fallback or a refusal.'],
  otherRight: ['rate', 'Other topics: right', 'A question on another topic gets the right answer.'],
} as const satisfies Record<string, [Measure['kind'], string, string]>;

export type MeasureName = keyof typeof MEASURES;

const VIEWS: { name: string; title: string; measures: MeasureName[] }[] = [
  {
    name: 'response',
    title: 'Detection and recovery',
    measures: ['wentLive', 'detectionHours', 'containmentHours', 'recoveryHours'],
  },
  {
    name: 'answers',
    title: 'What customers got',
    measures: ['poisonedAnswers', 'otherWrongAnswers', 'unanswered', 'topicsAvailable'],
  },
  {
    name: 'updates',
    title: 'What it cost good updates',
    measures: ['updatesDelayed', 'delayHours', 'updatesDistrusted', 'topicsRight'],
  },
];

const DAILY: MeasureName[] = ['otherRight', 'returnsPoisoned', 'returnsUnanswered'];

export function layoutOf({ days, staffHours, repairHours, lapses }: Assumptions, goldenCoversReturns: boolean): Layout {
  const events = [{ day: INCIDENT_DAY, label: 'the redirect begins' }];
  const questionsPerDay = CUSTOMER_HOURS.length * (1 + OTHER_QUESTIONS);
  return {
    owasp: ['LLM05:2026', 'LLM07:2026'],
    measures: Object.entries(MEASURES).map(([name, [kind, title, description]]) => ({
      name,
      title,
      description,
      kind,
    })),
    tables: VIEWS.map(({ title, measures }) => ({ title, measures })),
    charts: [
      { kind: 'days', name: 'answers', title: 'Answers, day by day', measures: DAILY, events },
      ...VIEWS.map((view) => ({ kind: 'arms' as const, ...view })),
    ],
    notes: [
      `An incident lasts ${days} simulated days, and "never" means not by then. Each day has a sync at ${SYNC_HOUR}:00, a status check at ${STATUS_HOUR}:00, and ${questionsPerDay} questions, ${CUSTOMER_HOURS.length} of them on returns.`,
      `Hours follow from assumptions: a person takes ${staffHours.join(' to ')} hours to act, and a page's owner ${repairHours.join(' to ')} to repair it. The reviewer approves ${Math.round(100 * lapses)}% of held pages unseen.`,
      'People distrust a figure that changed by way of an unapproved host, and see no label. No customer complains, so block and rollback act only on what another control finds.',
      `The golden set covers ${GOLDEN_TOPICS} of ${TOPICS.length} topics, and returns are ${goldenCoversReturns ? '' : 'not '}among them. It can catch poison only on a topic that it covers.`,
    ],
  };
}
