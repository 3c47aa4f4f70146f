import { type Clock, HOUR, SECOND } from '../../app/process/clock.ts';

/** After a series of quick retries, nothing waits for the message any longer. It gets a new series in an hour. */
const BACK_OFF = [...[2, 4, 8, 16, 30, 60].map((seconds) => seconds * SECOND), HOUR];
const MOST_SERIES = 10;

export type Outcome =
  | 'drawn'
  /** The message still needs a drawing, and nothing speaks against one now. */
  | 'again'
  /** Discord failed, and may not the next time. */
  | 'retry'
  | 'failed';

export interface Turn {
  /** When the oldest change that the message lacks was saved. */
  readonly changedAt: number | null;
  /** What the newest change saved, if that is known. */
  readonly saved: unknown;
  readonly isLastTry: boolean;
}

export interface LaneOwner {
  /** Starts a drawing, by calling the lane's `run`. */
  draw(): void;
  /** While true, a retry would only add to Discord's trouble. */
  isOffline(): boolean;
  onIdle(): void;
}

/**
 * Says when one message may be drawn. One drawing is on its way at a time, so an older one never lands on a
 * newer. Each shows the newest state, so all that are asked for meanwhile merge into one.
 */
export class Lane {
  private isWanted = false;
  private isBusy = false;
  private changedAt: number | null = null;
  /** Let go of at each drawing, since the collector may keep a lane long after it is dropped. */
  private saved: unknown;
  private failures = 0;
  private cancelPause: (() => void) | null = null;
  private claimant: ((isGranted: boolean) => void) | null = null;
  private watchers: ((outcome: Outcome) => void)[] = [];

  /** `rest` is the least time between two drawings. */
  constructor(
    private readonly clock: Clock,
    readonly rest: number,
    private readonly owner: LaneOwner,
  ) {}

  markChanged(saved: unknown): void {
    this.saved = saved;
    this.want();
    this.changedAt ??= this.clock.now();
  }

  /** Asks for a drawing even if nothing has changed. The watcher hears what came of that, or of a later one. */
  request(watcher?: (outcome: Outcome) => void): void {
    this.want();
    if (watcher) this.watchers.push(watcher);
    this.proceed();
  }

  /** Takes the next turn for an interaction, which must then call `run`. A later claim displaces one that waits. */
  claim(longestWait: number): boolean | Promise<boolean> {
    if (this.rest > 0 && this.cancelPause) return false;
    if (!this.isBusy) {
      this.isBusy = true;
      return true;
    }
    if (longestWait === 0) return false;
    this.claimant?.(false);
    return new Promise((resolve) => {
      const cancel = this.clock.after(longestWait, () => this.claimant?.(false));
      this.claimant = (isGranted) => {
        this.claimant = null;
        cancel();
        resolve(isGranted);
      };
    });
  }

  async run(draw: (turn: Turn) => Promise<Outcome>): Promise<void> {
    const { changedAt, saved, watchers } = this;
    [this.isWanted, this.changedAt, this.saved, this.watchers] = [false, null, undefined, []];
    let outcome: Outcome = 'failed';
    try {
      outcome = await draw({
        changedAt,
        saved,
        isLastTry: this.failures >= MOST_SERIES * BACK_OFF.length - 1,
      });
    } finally {
      this.isBusy = false;
      this.pauseAfter(outcome);
      if (outcome === 'again' || outcome === 'retry') {
        this.isWanted = true;
        this.changedAt = changedAt ?? this.changedAt;
        this.watchers.push(...watchers);
      } else for (const watcher of watchers) watcher(outcome);
      if (this.isBetweenSeries()) for (const watcher of this.watchers.splice(0)) watcher('retry');
      this.proceed();
    }
  }

  proceed(): void {
    if (this.isBusy) return;
    const isDue = this.isWanted && !this.cancelPause;
    // A deadline may be watching, which a player must not be able to put off by pressing.
    const claimant = isDue && this.watchers.length > 0 ? null : this.claimant;
    this.isBusy = claimant !== null || isDue;
    if (claimant) claimant(true);
    else if (isDue) this.owner.draw();
    else if (!this.cancelPause) this.owner.onIdle();
  }

  endPause(): void {
    this.cancelPause?.();
    this.cancelPause = null;
  }

  private want(): void {
    this.isWanted = true;
    if (this.isBetweenSeries()) this.endPause();
  }

  private isBetweenSeries(): boolean {
    return this.cancelPause !== null && this.failures > 0 && this.failures % BACK_OFF.length === 0;
  }

  private pauseAfter(outcome: Outcome): void {
    if (outcome === 'again') return;
    const backOff = outcome === 'retry' ? BACK_OFF[this.failures % BACK_OFF.length] : undefined;
    this.failures = backOff ? this.failures + 1 : 0;
    this.endPause();
    if (backOff || this.rest > 0) this.pause(backOff ?? this.rest);
  }

  private pause(length: number): void {
    this.cancelPause = this.clock.after(length, () => {
      this.cancelPause = null;
      if (this.failures > 0 && this.owner.isOffline()) this.pause(length);
      else this.proceed();
    });
  }
}
