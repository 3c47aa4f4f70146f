import type { Game } from '../match/game.ts';
import type { Round } from '../match/match.ts';
import type { Outcome } from '../match/outcome.ts';
import type { ThrowId } from '../rules/rule-set.ts';
import { countMatch, countRound, type Ledger, type TallyKind } from './ledger.ts';
import { ALL_TIME, monthOf, type Period } from './period.ts';
import { type Streak, Streaks } from './streaks.ts';
import { EMPTY_TALLY, plus, type Tally, tallyOf } from './tally.ts';

export interface PlayedRound extends Round {
  /** Its place among the rounds of all games. */
  readonly order: number;
  readonly playedAt: number;
}

export interface TallyRow extends Tally {
  readonly period: Period;
  readonly kind: TallyKind;
}

export interface ThrowCount {
  readonly rules: string;
  readonly throw: ThrowId;
  readonly count: number;
}

export interface StandingRow extends Tally, Streak {
  readonly period: Period;
}

/** Everything that is kept as a sum for one player. */
export interface Sums {
  readonly tallies: readonly TallyRow[];
  readonly throws: readonly ThrowCount[];
  readonly standings: readonly StandingRow[];
}

/** Adds up one player's sums from their rounds and endings, which may come in any order. */
export class Recount implements Ledger {
  readonly streaks = new Streaks();
  private readonly tallies = new Map<string, TallyRow>();
  private readonly throws = new Map<string, ThrowCount>();
  private readonly onWinsLeaderboard = new Map<Period, Tally>();
  private order = 0;

  constructor(private readonly player: number) {}

  addRound(game: Game, round: PlayedRound): void {
    this.order = round.order;
    countRound(this, game, round, monthOf(round.playedAt));
  }

  addEnding(game: Game): void {
    if (game.endedAt !== null) countMatch(this, game, monthOf(game.endedAt));
  }

  tally(period: Period, kind: TallyKind): Tally {
    return this.tallies.get(`${period} ${kind}`) ?? EMPTY_TALLY;
  }

  throwCount(rules: string, choice: ThrowId): number {
    return this.throws.get(`${rules} ${choice}`)?.count ?? 0;
  }

  /** Call it once every round is in. */
  standings(): StandingRow[] {
    return [...this.onWinsLeaderboard].map(([period, tally]) => ({
      period,
      ...tally,
      ...this.streaks.of(period),
    }));
  }

  sums(): Sums {
    return {
      tallies: [...this.tallies.values()],
      throws: [...this.throws.values()],
      standings: this.standings(),
    };
  }

  addTally(player: number, month: Period, kind: TallyKind, outcome: Outcome): void {
    if (player !== this.player) return;
    for (const period of [month, ALL_TIME]) {
      const tally = this.tally(period, kind);
      this.tallies.set(`${period} ${kind}`, { period, kind, ...tally, [outcome]: tally[outcome] + 1 });
    }
  }

  addThrow(player: number, rules: string, choice: ThrowId): void {
    if (player !== this.player) return;
    this.throws.set(`${rules} ${choice}`, {
      rules,
      throw: choice,
      count: this.throwCount(rules, choice) + 1,
    });
  }

  addStanding(player: number, month: Period, outcome: Outcome): void {
    this.addToWins(player, month, tallyOf(outcome));
    if (player === this.player && outcome !== 'drawn') this.streaks.add(this.order, month, outcome === 'won');
  }

  addToWins(player: number, month: Period, rounds: Tally): void {
    if (player !== this.player) return;
    for (const period of [month, ALL_TIME])
      this.onWinsLeaderboard.set(period, plus(this.onWinsLeaderboard.get(period) ?? EMPTY_TALLY, rounds));
  }
}
