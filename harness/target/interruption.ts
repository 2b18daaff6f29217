import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '../../reports/printable.ts';
import { messageOf } from '../core/errors.ts';
import { redactor } from './secrets.ts';
import { Leftover } from './withdrawal.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Time for a signal to arrive. */
const DELIVERY_MS = 1000;

/**
 * Holds off a signal or a crash until `work`, which is told to stop, has cleaned up; then lets it take its course.
 * A second signal changes nothing, since npm and the terminal each send one for a single Ctrl-C.
 */
export async function shielded(work: (stop: AbortSignal) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  let received: NodeJS.Signals | undefined;
  // These bypass the progress display, which a program may have silenced.
  const onSignal = (signal: NodeJS.Signals): void => {
    if (!received) console.error('\nRemoving the documents of this run from the target first. Please wait.');
    received ??= signal;
    stopping.abort(new Error(`Stopped by ${signal}.`));
  };
  const onCrash = (error: unknown): void => stopping.abort(new Error(redactor()(messageOf(error))));
  const onExit = (): void => console.error('Poison may be left in the target. To remove it, run: trishield cleanup');

  for (const signal of SIGNALS) process.on(signal, onSignal);
  process.on('uncaughtException', onCrash).on('exit', onExit);
  try {
    await work(stopping.signal);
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
