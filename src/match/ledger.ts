import { isBalanced, type ThrowId } from '../rules/rule-set.ts';
import { type Game, playerAt } from './game.ts';
import { otherSeat, type Round, SEATS } from './match.ts';
import { matchOutcome, type Outcome, roundOutcome } from './outcome.ts';
import type { Period } from './period.ts';

export type Against = 'computer' | 'people';
/** `versus` holds the matches against one other player. */
export type TallyKind = `${'rounds' | 'matches'}:${Against}` | `versus:${number}`;

/** Where results are added up: the database as they are played, or memory when they are counted again. */
export interface Ledger {
  addTally(player: number, month: Period, kind: TallyKind, outcome: Outcome): void;
  addThrow(player: number, rules: string, choice: ThrowId): void;
  /** A round that counts on the wins and streak boards. */
  addStanding(player: number, month: Period, outcome: Outcome): void;
}

export function countRound(ledger: Ledger, game: Game, round: Round, month: Period): void {
  for (const seat of SEATS) {
    const player = playerAt(game, seat);
    const outcome = roundOutcome(round, seat);
    const choice = round.throws[seat];
    if (!player || !outcome || !choice) continue;
    ledger.addTally(player.id, month, `rounds:${against(game)}`, outcome);
    ledger.addThrow(player.id, game.match.rules.id, choice);
    if (countsOnBoards(game)) ledger.addStanding(player.id, month, outcome);
  }
}

export function countMatch(ledger: Ledger, game: Game, month: Period): void {
  for (const seat of SEATS) {
    const player = playerAt(game, seat);
    const outcome = matchOutcome(game.match, seat);
    if (!player || !outcome) continue;
    ledger.addTally(player.id, month, `matches:${against(game)}`, outcome);
    const other = playerAt(game, otherSeat(seat));
    if (other) ledger.addTally(player.id, month, `versus:${other.id}`, outcome);
  }
}

function against(game: Game): Against {
  return game.kind === 'solo' ? 'computer' : 'people';
}

function countsOnBoards(game: Game): boolean {
  return game.kind === 'solo'
    ? game.computer === 'random' && isBalanced(game.match.rules)
    : game.stakes === 'rated';
}
