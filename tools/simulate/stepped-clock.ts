import { type Clock, SECOND } from '../../src/app/process/clock.ts';

interface Timer {
  readonly at: number;
  readonly delay: number;
  readonly call: (lateBy: number) => void;
}

/** It moves only when it is told to. */
export class SteppedClock implements Clock {
  private readonly timers = new Set<Timer>();

  constructor(public time: number) {}

  now = (): number => this.time;
  monotonic = (): number => this.time;

  after(delay: number, call: Timer['call']): () => void {
    const timer = { at: this.time + delay, delay, call };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** When the bot next means to do something, apart from its beat of each second. */
  get nextTimer(): number {
    return Math.min(...[...this.timers].flatMap(({ at, delay }) => (delay === SECOND ? [] : at)));
  }

  moveTo(time: number): void {
    this.time = time;
    for (const timer of [...this.timers].sort((first, second) => first.at - second.at))
      if (timer.at <= time && this.timers.delete(timer)) timer.call(0);
  }

  /** Timers do not outlive their process. */
  dropTimers(): void {
    this.timers.clear();
  }
}
