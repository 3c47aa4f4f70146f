import { type Duel, type Game, isVoided, playerAt } from '../match/game.ts';
import { otherSeat, type Round, SEATS, type Seat } from '../match/match.ts';
import { matchOutcome, type Outcome, roundOutcome } from '../match/outcome.ts';
import { isBalanced, type ThrowId } from '../rules/rule-set.ts';
import type { Period } from './period.ts';
import { EMPTY_TALLY, type Tally, total } from './tally.ts';

export type Against = 'computer' | 'people';
/** `versus` holds the matches against one other player. */
export type TallyKind = `${'rounds' | 'matches'}:${Against}` | `versus:${number}`;

/** Where results are added up: the database as they are played, or memory when they are counted again. */
export interface Ledger {
  addTally(player: number, month: Period, kind: TallyKind, outcome: Outcome): void;
  addThrow(player: number, rules: string, choice: ThrowId): void;
  /** A round that counts on the wins and streak leaderboards. */
  addStanding(player: number, month: Period, outcome: Outcome): void;
  /** Rounds that count on the wins leaderboard alone. */
  addToWins(player: number, month: Period, rounds: Tally): void;
}

export function countRound(ledger: Ledger, game: Game, round: Round, month: Period): void {
  if (isVoided(game)) return;
  for (const seat of SEATS) {
    const player = playerAt(game, seat);
    const outcome = roundOutcome(round, seat);
    const choice = round.throws[seat];
    if (!player || !outcome || !choice) continue;
    ledger.addTally(player.id, month, `rounds:${against(game)}`, outcome);
    ledger.addThrow(player.id, game.match.rules.id, choice);
    if (countsForStreak(game, round)) ledger.addStanding(player.id, month, outcome);
  }
}

export function countMatch(ledger: Ledger, game: Game, month: Period): void {
  if (isVoided(game)) return;
  for (const seat of SEATS) {
    const player = playerAt(game, seat);
    const outcome = matchOutcome(game.match, seat);
    if (!player || !outcome) continue;
    ledger.addTally(player.id, month, `matches:${against(game)}`, outcome);
    const other = playerAt(game, otherSeat(seat));
    if (other) ledger.addTally(player.id, month, `versus:${other.id}`, outcome);
    // A duel's rounds count only when it ends rated, so the limit on a pair's rated duels limits them too.
    const rounds = game.kind === 'duel' && game.ratedStatus === 'rated' ? roundsOf(game, seat) : EMPTY_TALLY;
    if (total(rounds) > 0) ledger.addToWins(player.id, month, rounds);
  }
}

function against(game: Game): Against {
  return game.kind === 'solo' ? 'computer' : 'people';
}

/** A streak needs an opponent who cannot lose on purpose or be predicted: the random computer. */
function countsForStreak(game: Game, round: Round): boolean {
  if (game.kind === 'solo') return game.computer === 'random' && isBalanced(game.match.rules);
  const { wins, draws } = game.early;
  return round.number <= wins[0] + wins[1] + draws;
}

function roundsOf({ match: { score }, early }: Duel, seat: Seat): Tally {
  const winsOf = (side: Seat): number => score.wins[side] - early.wins[side];
  return { won: winsOf(seat), lost: winsOf(otherSeat(seat)), drawn: score.draws - early.draws };
}
