export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export interface Clock {
  now(): number;
  /** Milliseconds from no set start, unmoved by changes to the time of day. */
  monotonic(): number;
  /** The call is told how late it comes. Returns a function that cancels it. */
  after(delay: number, call: (lateBy: number) => void): () => void;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic: () => performance.now(),
  after(delay, call) {
    const due = performance.now() + delay;
    const timer = setTimeout(() => call(performance.now() - due), delay);
    return () => clearTimeout(timer);
  },
};

/** Waits for the work, but no longer than the limit. True if it ended in time. */
export function within(clock: Clock, limit: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(limit, () => resolve(false));
    work.then(() => resolve(true), reject).finally(cancel);
  });
}
