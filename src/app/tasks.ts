import type { Log } from '../log.ts';

/** Everything that is under way, so that nothing rejects unheard and a shutdown can wait for it. */
export class Tasks {
  private count = 0;
  private waiting: (() => void)[] = [];

  constructor(private readonly log: Log) {}

  start(task: () => Promise<unknown>): void {
    void this.run(task);
  }

  async finished(): Promise<void> {
    if (this.count > 0) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  private async run(task: () => Promise<unknown>): Promise<void> {
    this.count++;
    try {
      await task();
    } catch (err) {
      this.log.error({ err }, 'Background work failed.');
    }
    if (--this.count === 0) for (const resolve of this.waiting.splice(0)) resolve();
  }
}
