import { hashOf } from '../core/hash.ts';
import type { Progress } from '../core/progress.ts';
import type { TargetSettings } from '../experiment/target.ts';
import { Connection } from './connection.ts';
import { abandonedFiles, holdAddress } from './deposits.ts';
import { recoverAt } from './recovery.ts';

/** A run's targets: each opened once, kept from other runs, and rid of what earlier ones left. */
export class Connections {
  readonly #opened = new Map<string, Connection>();
  readonly #held = new Map<string, () => Promise<void>>();

  async open(targets: readonly TargetSettings[], progress: Progress): Promise<void> {
    for (const target of targets) {
      if (this.#opened.has(hashOf(target.origin))) continue;
      const connection = await Connection.open(target, progress);
      this.#opened.set(hashOf(target.origin), connection);
      if (this.#held.has(connection.address)) continue;
      this.#held.set(connection.address, await holdAddress(connection.address));
      await recoverAt(connection, progress);
    }
    // Another system is not called unasked: it would be sent this environment's keys.
    for (const file of await abandonedFiles()) {
      progress.note(
        `An earlier run may have left documents in another system. Run: trishield cleanup ${JSON.stringify(file)}`,
      );
    }
  }

  to(target: TargetSettings): Connection {
    return this.#opened.get(hashOf(target.origin)) as Connection;
  }

  async close(): Promise<void> {
    for (const connection of this.#opened.values()) await connection.close();
    for (const release of this.#held.values()) await release();
  }
}
