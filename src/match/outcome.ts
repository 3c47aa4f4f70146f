import { type EndReason, isUsedUp, type Match, type Round, type Seat } from './match.ts';

export type Outcome = 'won' | 'lost' | 'drawn';

export const TALLIED: readonly EndReason[] = ['played-out', 'resigned', 'forfeit', 'decided', 'cut-off'];

/** How a round is tallied for one seat; null if it is not. */
export function roundOutcome(round: Round, seat: Seat): Outcome | null {
  return isUsedUp(round) ? null : outcomeFor(seat, round.winner);
}

/** How a match is tallied for one seat; null if it is not. */
export function matchOutcome(match: Match, seat: Seat): Outcome | null {
  const { ending } = match;
  if (!ending || !TALLIED.includes(ending.reason)) return null;
  return ending.winner === seat && isWinWithheld(match) ? null : outcomeFor(seat, ending.winner);
}

/** Otherwise a player could take the lead, then use up the remaining rounds. */
export function isWinWithheld({ ending, length, score }: Match): boolean {
  return ending?.winner === 0 && length.kind === 'rounds' && score.usedUp > 0;
}

function outcomeFor(seat: Seat, winner: Seat | null): Outcome {
  if (winner === null) return 'drawn';
  return winner === seat ? 'won' : 'lost';
}
