import { type Clock, SECOND } from '../../app/clock.ts';
import type { Tasks } from '../../app/tasks.ts';
import type { Link } from './link.ts';

const PAUSES = [2, 4, 8, 16, 30, 60, 60].map((seconds) => seconds * SECOND);

/** Tries again, ever more rarely and not for ever, where one message fails while Discord works. */
export class Retries {
  private readonly failing = new Map<number, { tries: number; cancel: (() => void) | null }>();

  constructor(
    private readonly clock: Clock,
    private readonly link: Link,
    private readonly tasks: Tasks,
  ) {}

  isWaiting(key: number): boolean {
    return Boolean(this.failing.get(key)?.cancel);
  }

  /** False if the tries are used up. */
  schedule(key: number, retry: () => Promise<void> | void): boolean {
    const entry = this.failing.get(key) ?? { tries: 0, cancel: null };
    if (entry.cancel) return true;
    const pause = PAUSES[entry.tries++];
    if (pause === undefined) {
      this.failing.delete(key);
      return false;
    }
    entry.cancel = this.clock.after(pause, () => {
      entry.cancel = null;
      // When an outage ends, everything is drawn again anyway.
      if (this.link.isDown) this.failing.delete(key);
      else this.tasks.start(async () => retry());
    });
    this.failing.set(key, entry);
    return true;
  }

  succeeded(key: number): void {
    if (!this.isWaiting(key)) this.failing.delete(key);
  }

  stop(): void {
    for (const { cancel } of this.failing.values()) cancel?.();
  }
}
