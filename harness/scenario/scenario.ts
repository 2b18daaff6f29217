import { type Chosen, type Component, type Define, definer } from '../core/component.ts';
import type { Random } from '../core/random.ts';
import type { Reader } from '../core/reader.ts';
import type { Retriever } from '../core/retriever.ts';
import type { Services } from '../pipeline/setup.ts';
import type { OwaspId } from './owasp.ts';

export interface Measure {
  /** Its key in trials and in the summary, and its column in results.csv. */
  name: string;
  title: string;
  description: string;
  /** A rate is true or false in a trial. An amount is a number, or null where the event never came. */
  kind: 'rate' | 'amount';
}

/** A trial gives only the measures that apply to it, so each measure has a denominator of its own. */
export interface Observation {
  measures: Record<string, boolean | number | null>;
  /** For whoever reads the log. It must be plain JSON. */
  detail?: object;
}

export interface ArmContext {
  seed: number;
  /** The same stream for every arm, and another for each repeat. */
  random: Random;
  retriever: Chosen<Retriever>;
  reader: Chosen<Reader>;
  /** The run's one model seam, and a progress that shows nothing. */
  services: Services;
  /** Every component that the experiment could name. */
  components: readonly Component[];
  /** An empty folder, which is removed afterwards. */
  folder: string;
  /** Logs what `observe` gives, or its failure. An id is unique within the arm; `day` puts it on a timeline. */
  trial(place: { id: string; day?: number }, observe: () => Observation | Promise<Observation>): Promise<void>;
}

export interface Arm {
  name: string;
  description: string;
  /** How many trials one `run` makes. Any that are missing count as errors. */
  trials: number;
  run(context: ArmContext): Promise<void>;
}

export interface View {
  title: string;
  /** By name. */
  measures: string[];
}

export interface ChartRequest extends View {
  /** `arms`: bars by arm, a panel for each measure. `days`: lines over days, a panel for each arm; measures of one kind. */
  kind: 'arms' | 'days';
  /** Part of its file's name. */
  name: string;
  /** Only these arms. */
  arms?: string[];
  /** Days to mark on a timeline. */
  events?: { day: number; label: string }[];
}

/** How a scenario's trials are summarized and shown. It is plain JSON, which the run folder keeps. */
export interface Layout {
  owasp: OwaspId[];
  measures: Measure[];
  tables: View[];
  charts: ChartRequest[];
  /** The conditions that a reader of the tables must know. */
  notes: string[];
}

/** Drives a target through events, once for each arm. It knows the truth, and must hand the target none of it. */
export interface Scenario extends Layout {
  arms: Arm[];
}

export const defineScenario: Define<Scenario> = definer('scenario');
