import type { Log } from '../../log.ts';

/** Everything that is under way, so that nothing rejects unheard and a shutdown can wait for it. */
export class Tasks {
  private readonly running = new Set<Promise<unknown>>();

  constructor(private readonly log: Log) {}

  /** Resolves once it has ended, also by failing. */
  start(task: () => Promise<unknown> | null): Promise<unknown> {
    const done = new Promise((resolve) => resolve(task()))
      .catch((err: unknown) => this.log.error({ err }, 'Background work failed.'))
      .finally(() => this.running.delete(done));
    this.running.add(done);
    return done;
  }

  async finished(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }
}
