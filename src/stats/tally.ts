import type { Outcome } from '../match/outcome.ts';

export type Tally = Readonly<Record<Outcome, number>>;

export const EMPTY_TALLY: Tally = { won: 0, lost: 0, drawn: 0 };

export function tallyOf(outcome: Outcome): Tally {
  return { ...EMPTY_TALLY, [outcome]: 1 };
}

export function plus(one: Tally, other: Tally): Tally {
  return { won: one.won + other.won, lost: one.lost + other.lost, drawn: one.drawn + other.drawn };
}

export function total(tally: Tally): number {
  return tally.won + tally.lost + tally.drawn;
}
