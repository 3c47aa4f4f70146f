import { type Clock, SECOND } from './clock.ts';
import type { Tasks } from './tasks.ts';

/** A beat this late means that the process itself stood still. */
const STALL = 5 * SECOND;

interface Chore {
  readonly every: number;
  readonly work: () => unknown;
  dueAt: number;
  isRunning: boolean;
}

/** All recurring work, on one timer that beats each second. A chore never overlaps itself, and waits for no other. */
export class Chores {
  private readonly chores: Chore[] = [];
  private cancel: (() => void) | null = null;
  private isStopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly tasks: Tasks,
    private readonly onStall: (since: number) => void,
  ) {}

  /** Does the work now, and from then on. Resolves once it has been done for the first time. */
  async repeat(every: number, work: () => unknown): Promise<void> {
    if (this.isStopped) return;
    const chore = { every, work, dueAt: 0, isRunning: false };
    this.chores.push(chore);
    if (!this.cancel) this.wind();
    await this.run(chore);
  }

  stop(): void {
    this.isStopped = true;
    this.cancel?.();
  }

  private wind(): void {
    const { clock } = this;
    this.cancel = clock.after(SECOND, (lateBy) => {
      if (lateBy > STALL) this.onStall(clock.now() - Math.round(lateBy));
      this.wind();
      for (const chore of this.chores)
        if (!chore.isRunning && chore.dueAt <= clock.monotonic()) void this.run(chore);
    });
  }

  private async run(chore: Chore): Promise<void> {
    // Half a beat early, since a timer may be a little early too.
    chore.dueAt = this.clock.monotonic() + chore.every - SECOND / 2;
    chore.isRunning = true;
    await this.tasks.start(async () => chore.work());
    chore.isRunning = false;
  }
}
