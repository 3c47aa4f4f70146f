import { setImmediate as letClicksIn } from 'node:timers/promises';
import type { Log } from '../../log.ts';
import { type Clock, MINUTE } from './clock.ts';
import type { Tasks } from './tasks.ts';

/** Long work that yields after every few milliseconds. What it has yet to do is in the database. */
export type Job = AsyncGenerator<unknown, void>;

/** Runs jobs a step at a time and by turns, so that none holds up clicks or another job. */
export class Jobs {
  private readonly running = new Map<string, Promise<boolean>>();
  private readonly failedAt = new Map<string, number>();
  private turn: Promise<unknown> = Promise.resolve();
  private isStopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly tasks: Tasks,
    private readonly log: Log,
  ) {}

  /** Starts the job unless one of that name is running. Resolves to whether that got to its end. */
  run(name: string, start: () => Job): Promise<boolean> {
    if (this.clock.monotonic() - (this.failedAt.get(name) ?? -Infinity) < MINUTE)
      return Promise.resolve(false);
    this.failedAt.delete(name);
    const known = this.running.get(name);
    if (known) return known;
    const done = this.drive(name, start()).finally(() => this.running.delete(name));
    this.running.set(name, done);
    this.tasks.start(() => done);
    return done;
  }

  stop(): void {
    this.isStopped = true;
  }

  private async drive(name: string, job: Job): Promise<boolean> {
    try {
      while (!this.isStopped) {
        const step = this.turn.then(() => letClicksIn()).then(() => job.next());
        this.turn = step.catch(() => {});
        if ((await step).done) return true;
      }
    } catch (err) {
      this.log.error({ err, job: name }, 'A background job failed, and will be tried again.');
      this.failedAt.set(name, this.clock.monotonic());
    }
    return false;
  }
}
