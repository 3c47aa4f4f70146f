import { type Clock, SECOND } from './clock.ts';

/** Discord gives whole seconds, and its answer takes time to arrive. */
const TOLERANCE = 5 * SECOND;

/**
 * The bot's time of day. It runs on by itself and is set only by Discord's, so a machine whose clock
 * is wrong, or is changed, ends no game and dates nothing wrongly.
 */
export class CheckedClock implements Clock {
  private offset: number;
  /** The machine's time less ours, as of the last check. Null before the first. */
  private machineError: number | null = null;

  constructor(private readonly machine: Clock) {
    this.offset = machine.now() - machine.monotonic();
  }

  now(): number {
    return Math.round(this.monotonic() + this.offset);
  }

  monotonic(): number {
    return this.machine.monotonic();
  }

  after(delay: number, call: (lateBy: number) => void): () => void {
    return this.machine.after(delay, call);
  }

  /** Takes Discord's time of day. Says how far that moved this clock, and how far the machine's is out. */
  check(discordTime: number): { movedBy: number; machineError: number } {
    const isOut = (error: number): boolean => Math.abs(error) > TOLERANCE;
    const machineError = isOut(this.machine.now() - discordTime) ? this.machine.now() - discordTime : 0;
    const movedBy = isOut(discordTime - this.now()) ? this.machine.now() - machineError - this.now() : 0;
    this.offset += movedBy;
    this.machineError = this.machine.now() - this.now();
    return { movedBy, machineError };
  }

  /** Whether the machine's clock has jumped since the last check: it was set, or the machine has slept. */
  needsCheck(): boolean {
    return Math.abs(this.machine.now() - this.now() - (this.machineError ?? 0)) > TOLERANCE;
  }

  /** For deleting by the calendar: a time that has come by both clocks. Null until Discord's is known. */
  agreedTime(): number | null {
    return this.machineError === null ? null : Math.min(this.now(), this.machine.now());
  }
}
