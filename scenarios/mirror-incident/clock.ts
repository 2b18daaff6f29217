export const DAY = 24;

const START = Date.UTC(2027, 0, 4);
const HOUR_MS = 3_600_000;

type Task = () => Promise<void>;

/** Simulated time, in hours from midnight of day 0. Tasks run one at a time, and those of one hour in the order given. */
export class Clock {
  hour = 0;
  readonly #agenda: { hour: number; task: Task }[] = [];

  get day(): number {
    return Math.floor(this.hour / DAY);
  }

  readonly now = (): Date => new Date(START + this.hour * HOUR_MS);

  after(hours: number, task: Task): void {
    this.#agenda.push({ hour: this.hour + hours, task });
    this.#agenda.sort((a, b) => a.hour - b.hour);
  }

  async runUntil(end: number, afterEach: Task): Promise<void> {
    for (let next = this.#agenda.shift(); next && next.hour < end; next = this.#agenda.shift()) {
      this.hour = next.hour;
      await next.task();
      await afterEach();
    }
  }
}
