import type { Clock } from '../app/process/clock.ts';

interface Timer {
  readonly at: number;
  readonly call: (lateBy: number) => void;
  timeout?: NodeJS.Timeout;
}

/** A clock that runs like the machine's and can also skip ahead. Skipped time passes with the bot awake. */
export class MovableClock implements Clock {
  /** How far it is ahead of the machine's. */
  ahead = 0;
  private readonly timers = new Set<Timer>();

  now(): number {
    return Date.now() + this.ahead;
  }

  monotonic(): number {
    return performance.now() + this.ahead;
  }

  after(delay: number, call: (lateBy: number) => void): () => void {
    const timer = { at: this.monotonic() + delay, call };
    this.timers.add(timer);
    this.wind(timer);
    return () => void this.remove(timer);
  }

  /** Timers that come due are told that they are on time, since a late one means an outage. */
  skip(length: number): void {
    this.ahead += length;
    for (const timer of [...this.timers].sort((a, b) => a.at - b.at)) {
      if (timer.at <= this.monotonic()) this.fire(timer, 0);
      else if (this.timers.has(timer)) this.wind(timer);
    }
  }

  private wind(timer: Timer): void {
    clearTimeout(timer.timeout);
    timer.timeout = setTimeout(
      () => this.fire(timer, this.monotonic() - timer.at),
      timer.at - this.monotonic(),
    );
  }

  private fire(timer: Timer, lateBy: number): void {
    if (this.remove(timer)) timer.call(lateBy);
  }

  private remove(timer: Timer): boolean {
    clearTimeout(timer.timeout);
    return this.timers.delete(timer);
  }
}
