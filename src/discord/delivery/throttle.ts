import type { Clock } from '../../app/clock.ts';
import type { Tasks } from '../../app/tasks.ts';

/** Runs a task per key, one at a time and with a pause after each. Requests made meanwhile merge into one. */
export class Throttle {
  private readonly busy = new Map<number, { isAskedAgain: boolean; cancel?: () => void }>();
  private isStopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly tasks: Tasks,
    private readonly pause: number,
    private readonly task: (key: number) => Promise<void>,
  ) {}

  request(key: number): void {
    const turn = this.busy.get(key);
    if (turn) turn.isAskedAgain = true;
    else if (!this.isStopped) this.tasks.start(() => this.occupy(key, () => this.task(key)));
  }

  /** Does something else in the task's turn. The key must be free. */
  async occupy(key: number, work: () => Promise<void>): Promise<void> {
    const turn: { isAskedAgain: boolean; cancel?: () => void } = { isAskedAgain: false };
    this.busy.set(key, turn);
    try {
      await work();
    } finally {
      turn.cancel = this.clock.after(this.pause, () => {
        this.busy.delete(key);
        if (turn.isAskedAgain) this.request(key);
      });
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const { cancel } of this.busy.values()) cancel?.();
  }
}
