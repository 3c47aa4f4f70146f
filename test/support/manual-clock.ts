import type { Clock } from '../../src/app/process/clock.ts';

export class ManualClock implements Clock {
  /** The true time, which is Discord's. A jump in it is time that passed with the bot awake. */
  time = Date.parse('2026-06-15T12:00:00Z');
  /** How far the machine's time of day is ahead of that. */
  error = 0;
  private slept = 0;
  private readonly timers = new Set<{ at: number; call: (lateBy: number) => void }>();

  now = () => this.time + this.error;
  monotonic = () => this.time - this.slept;

  after(delay: number, call: (lateBy: number) => void) {
    const timer = { at: this.monotonic() + delay, call };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** Jumps ahead, then fires the timers that have come due. */
  advance(by: number, lateBy = 0) {
    this.time += by;
    for (const timer of [...this.timers].sort((a, b) => a.at - b.at)) {
      if (timer.at <= this.monotonic() && this.timers.delete(timer)) timer.call(lateBy);
    }
  }

  /** The process stands still, and its timers come late. */
  stall(length: number) {
    this.advance(length, length);
  }

  /** The machine sleeps, and its timers with it. */
  sleep(length: number) {
    this.time += length;
    this.slept += length;
  }
}
