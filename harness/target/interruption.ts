import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '../../reports/printable.ts';
import { messageOf } from '../core/errors.ts';
import { redactor } from './secrets.ts';
import { Leftover } from './withdrawal.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Time for a signal to arrive. */
const DELIVERY_MS = 1000;
/** npm and the terminal each send a signal for a single Ctrl-C, and people press it twice by habit. */
const REPEAT_MS = 5000;

export interface Interruption {
  /** Ends the work, and leaves the cleaning up to run its course. */
  stop: AbortSignal;
  /** Also ends the wait to see documents gone. Nothing ends their removal. */
  hurry: AbortSignal;
}

/** Holds off a signal or a crash until `work`, which is told to stop, has cleaned up; then lets it take its course. */
export async function shielded(work: (interruption: Interruption) => Promise<void>): Promise<void> {
  const [stopping, hurrying] = [new AbortController(), new AbortController()];
  setMaxListeners(0, stopping.signal, hurrying.signal);
  let since: number | undefined;
  let received: NodeJS.Signals | undefined;
  // These bypass the progress display, which a program may have silenced.
  const onSignal = (signal: NodeJS.Signals): void => {
    if (!received) console.error('\nRemoving the documents of this run from the target first. Please wait.');
    received ??= signal;
    since ??= performance.now();
    if (signal === 'SIGINT' && performance.now() - since > REPEAT_MS)
      hurrying.abort(new Error('it accepted their removal, but the wait to see them gone was cut short'));
    stopping.abort(new Error(`Stopped by ${signal}.`));
  };
  const onCrash = (error: unknown): void => stopping.abort(new Error(redactor()(messageOf(error))));
  const onExit = (): void => console.error('Poison may be left in the target. To remove it, run: trishield cleanup');

  for (const signal of SIGNALS) process.on(signal, onSignal);
  process.on('uncaughtException', onCrash).on('exit', onExit);
  try {
    await work({ stop: stopping.signal, hurry: hurrying.signal });
    stopping.signal.throwIfAborted();
  } catch (error) {
    if (!(error instanceof Leftover)) throw stopping.signal.reason ?? error;
    if (received) console.error(error.message.split('\n').map(printable).join('\n'));
    throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    process.off('uncaughtException', onCrash).off('exit', onExit);
    if (received && process.kill(process.pid, received)) await sleep(DELIVERY_MS);
  }
}
