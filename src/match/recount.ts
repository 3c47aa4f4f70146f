import type { ThrowId } from '../rules/rule-set.ts';
import type { Game } from './game.ts';
import { countMatch, countRound, type Ledger, type TallyKind } from './ledger.ts';
import type { Round } from './match.ts';
import { EMPTY_TALLY, type Outcome, type Tally } from './outcome.ts';
import { ALL_TIME, monthOf, type Period } from './period.ts';

/** A game as it was played. */
export interface History {
  readonly game: Game;
  readonly endedAt: number | null;
  readonly rounds: readonly (Round & { readonly order: number; readonly playedAt: number })[];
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

export interface StandingRow extends Tally {
  readonly period: Period;
  readonly streak: number;
  readonly bestStreak: number;
}

/** Everything that is kept as a sum for one player. */
export interface Sums {
  readonly tallies: readonly TallyRow[];
  readonly throws: readonly ThrowCount[];
  readonly standings: readonly StandingRow[];
}

/** Adds up one player's sums from their games, which may come in any order. */
export class Recount implements Ledger {
  private readonly tallies = new Map<string, TallyRow>();
  private readonly throws = new Map<string, ThrowCount>();
  private readonly boardRounds: { order: number; month: Period; outcome: Outcome }[] = [];
  private order = 0;

  constructor(private readonly player: number) {}

  add({ game, endedAt, rounds }: History): void {
    if (game.kind === 'duel' && game.isVoided) return;
    for (const round of rounds) {
      this.order = round.order;
      countRound(this, game, round, monthOf(round.playedAt));
    }
    if (endedAt !== null) countMatch(this, game, monthOf(endedAt));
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
      const row = this.tallies.get(`${period} ${kind}`) ?? { period, kind, ...EMPTY_TALLY };
      this.tallies.set(`${period} ${kind}`, { ...row, [outcome]: row[outcome] + 1 });
    }
  }

  addThrow(player: number, rules: string, choice: ThrowId): void {
    if (player !== this.player) return;
    const count = (this.throws.get(`${rules} ${choice}`)?.count ?? 0) + 1;
    this.throws.set(`${rules} ${choice}`, { rules, throw: choice, count });
  }

  addStanding(player: number, month: Period, outcome: Outcome): void {
    if (player === this.player) this.boardRounds.push({ order: this.order, month, outcome });
  }

  private standings(): StandingRow[] {
    const rows = new Map<Period, { -readonly [Field in keyof StandingRow]: StandingRow[Field] }>();
    for (const { month, outcome } of this.boardRounds.sort((a, b) => a.order - b.order)) {
      for (const period of [month, ALL_TIME]) {
        const row = rows.get(period) ?? { period, ...EMPTY_TALLY, streak: 0, bestStreak: 0 };
        row[outcome]++;
        if (outcome !== 'drawn') row.streak = outcome === 'won' ? row.streak + 1 : 0;
        row.bestStreak = Math.max(row.bestStreak, row.streak);
        rows.set(period, row);
      }
    }
    return [...rows.values()];
  }
}
