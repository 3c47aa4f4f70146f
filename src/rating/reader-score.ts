import { type Tally, total } from '../stats/tally.ts';

export const FULL_RECORD = 300;
const NET_PER_MISSING_ROUND = -0.25;

/**
 * Net wins per 100 rounds against the reader, to one decimal. A short record is filled up with poor
 * rounds, so a lucky start cannot top the leaderboard; past a full one, more rounds add nothing by themselves.
 */
export function readerScore(tally: Tally): number {
  const rounds = Math.max(total(tally), FULL_RECORD);
  const net = tally.won - tally.lost + (rounds - total(tally)) * NET_PER_MISSING_ROUND;
  return Math.round((1000 * net) / rounds) / 10 || 0;
}
