import type { Clock } from '../../src/app/clock.ts';

export class ManualClock implements Clock {
  time = Date.parse('2026-06-15T12:00:00Z');
  private readonly timers = new Set<{ at: number; call: () => void }>();

  now = () => this.time;

  /** Stands still during a jump, which is thus time that passed with the bot awake. */
  stalled = 0;
  monotonic = () => this.stalled;

  after(delay: number, call: () => void) {
    const timer = { at: this.time + delay, call };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** Jumps ahead, then fires the timers that have come due. */
  advance(by: number) {
    this.time += by;
    for (const timer of [...this.timers].sort((a, b) => a.at - b.at)) {
      if (timer.at <= this.time && this.timers.delete(timer)) timer.call();
    }
  }
}
