import { ALL_TIME, type Period } from './period.ts';

export interface Streak {
  readonly streak: number;
  readonly bestStreak: number;
}

/** Rounds are sorted a span of this many orders at a time. */
const SPAN = 4096;
/** More months than anyone will play in. */
const MONTHS = 2 ** 14;

/** Works out streaks from decided rounds that come in any order, keeping one number for each. */
export class Streaks {
  /** The order of the latest round that was added. */
  latest = 0;
  private readonly months: Period[] = [];
  private readonly spans = new Map<number, number[]>();
  private readonly byPeriod = new Map<Period, { streak: number; bestStreak: number }>();

  add(order: number, month: Period, isWon: boolean): void {
    if (!this.months.includes(month)) this.months.push(month);
    const span = Math.floor(order / SPAN);
    const rounds = this.spans.get(span) ?? [];
    rounds.push(((order % SPAN) * MONTHS + this.months.indexOf(month)) * 2 + Number(isWon));
    this.spans.set(span, rounds);
    this.latest = Math.max(this.latest, order);
  }

  /** Works through the rounds well before that order, which must all be in. Yields how many each step took. */
  *runUpTo(order: number): Generator<number> {
    for (const [span, rounds] of [...this.spans].sort(([a], [b]) => a - b)) {
      if ((span + 1) * SPAN > order) return;
      this.spans.delete(span);
      for (const round of Int32Array.from(rounds).sort())
        for (const period of [this.months[(round >> 1) % MONTHS] ?? '', ALL_TIME])
          this.extend(period, round % 2 === 1);
      yield rounds.length;
    }
  }

  /** Call it once every round is in. */
  of(period: Period): Streak {
    Array.from(this.runUpTo(Infinity));
    return this.byPeriod.get(period) ?? { streak: 0, bestStreak: 0 };
  }

  private extend(period: Period, isWon: boolean): void {
    const run = this.byPeriod.get(period) ?? { streak: 0, bestStreak: 0 };
    run.streak = isWon ? run.streak + 1 : 0;
    run.bestStreak = Math.max(run.bestStreak, run.streak);
    this.byPeriod.set(period, run);
  }
}
