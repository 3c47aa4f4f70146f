import { setImmediate as letClicksIn } from 'node:timers/promises';
import { MINUTE, SECOND } from '../app/process/clock.ts';
import { TOURNAMENT_PAUSE } from '../app/tournaments/clock.ts';
import type { Bot } from '../bot.ts';
import type { StandIn } from '../sandbox/index.ts';
import { inZone } from '../schedule/schedule.ts';
import type { MovableClock } from './movable-clock.ts';

/** Time first moves by seconds for this long, so that a drawing which is waiting for its turn is not made late. */
const WALK_BEFORE_LEAP = TOURNAMENT_PAUSE + SECOND;
const GIVE_UP_AFTER = MINUTE;
/** The bot sends a heartbeat before it takes a deadline, and discord.js holds back all over 114 a minute. */
const DEADLINES_PER_REAL_MINUTE = 100;

/** Moves the clock that a bot and its stand-in share, and has the bot take every deadline on the way. */
export class FastForward {
  /** In real time. */
  private takenAt: number[] = [];

  constructor(
    private readonly clock: MovableClock,
    private readonly bot: Pick<Bot, 'idle' | 'nextDeadline'>,
    private readonly discord: Pick<StandIn, 'latencyMs'>,
  ) {}

  /** False if nothing has a deadline. */
  async toNextDeadline(): Promise<boolean> {
    await this.settle();
    const due = this.bot.nextDeadline();
    if (due !== null) await this.to(due);
    return due !== null;
  }

  /** One move at a time. Nobody should press meanwhile, since a leap would outlast their interaction. */
  async to(target: number): Promise<void> {
    const { latencyMs } = this.discord;
    this.discord.latencyMs = 0;
    try {
      await this.travel(target);
    } finally {
      this.discord.latencyMs = latencyMs;
    }
  }

  private async travel(target: number): Promise<void> {
    const { clock } = this;
    let awaited: number | null = null;
    let busyAt = clock.now();
    await this.settle();
    for (;;) {
      const due = this.bot.nextDeadline() ?? Infinity;
      const now = clock.now();
      if (due > target && now >= target) return;
      if (due <= target && due !== awaited) await this.pace();
      if (due !== awaited) [awaited, busyAt] = [due, now];
      if (now - Math.max(due, busyAt) > GIVE_UP_AFTER)
        throw new Error('Time stopped at a deadline that the bot does not take.');
      const toStop = Math.min(due, target) - clock.now();
      const mayLeap = now - busyAt >= WALK_BEFORE_LEAP && toStop > 0;
      // The bot looks for deadlines once a second.
      clock.skip(mayLeap ? toStop : SECOND);
      await this.settle();
    }
  }

  private async settle(): Promise<void> {
    await letClicksIn();
    await this.bot.idle();
  }

  private async pace(): Promise<void> {
    this.takenAt = [...this.takenAt, performance.now()].slice(-DEADLINES_PER_REAL_MINUTE);
    const [oldest = 0] = this.takenAt;
    const wait = oldest + MINUTE - performance.now();
    if (this.takenAt.length < DEADLINES_PER_REAL_MINUTE || wait <= 0) return;
    await new Promise((resolve) => this.clock.after(wait, resolve));
    await this.settle();
  }
}

/** The same day of the next month, or that month's last. */
export const monthAfter = (time: number): number => inZone(time, 'UTC').add({ months: 1 }).epochMilliseconds;
