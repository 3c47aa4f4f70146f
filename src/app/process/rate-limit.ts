import type { Clock } from './clock.ts';

export interface Rate {
  readonly burst: number;
  /** Milliseconds until one more is allowed. */
  readonly every: number;
}

/** A token bucket per key, kept as the time at which it is full again. Full buckets take no memory. */
export class RateLimit {
  private readonly fullAt = new Map<string, number>();
  private nextPruning = 0;

  constructor(
    private readonly clock: Clock,
    private readonly rate: Rate,
  ) {}

  allows(key: string): boolean {
    const { burst, every } = this.rate;
    const now = this.clock.now();
    if (now >= this.nextPruning) this.prune(now);
    // The upper bound keeps a clock that was set back from locking anyone out.
    const owed = Math.min(Math.max((this.fullAt.get(key) ?? now) - now, 0), burst * every);
    const isAllowed = owed + every <= burst * every;
    this.fullAt.set(key, now + owed + (isAllowed ? every : 0));
    return isAllowed;
  }

  /** Whether one more would be allowed. It uses up nothing. */
  hasRoom(key: string): boolean {
    const { burst, every } = this.rate;
    return (this.fullAt.get(key) ?? 0) - this.clock.now() <= (burst - 1) * every;
  }

  refill(key: string): void {
    this.fullAt.delete(key);
  }

  private prune(now: number): void {
    for (const [key, fullAt] of this.fullAt) if (fullAt <= now) this.fullAt.delete(key);
    this.nextPruning = now + Math.max(this.rate.every, 1000);
  }
}
