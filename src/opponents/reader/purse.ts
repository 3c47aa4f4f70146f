/** The net wins that a stranger can take from the reader before it has won any. */
const STAKE = 4;
/** The stake grows with the root of the rounds played, so that early bad luck is not for ever. */
const STAKE_GROWTH = 0.1;
/** Winnings beyond this are never risked again, so trust that was built up is worth little. */
export const MOST_FUNDS = 20;
/** The share of the funds put at risk for each unit of expected score, when the forecast is in full form. */
const DARING = 8;

/** The most that any strategy can expect to be ahead after this many rounds from a fresh memory. */
export function mostToLose(rounds: number): number {
  return STAKE + STAKE_GROWTH * Math.sqrt(rounds);
}

/**
 * What the reader may still lose by following its forecast. It is kept in the expected score of the
 * reader's mix against the person's throw, so it does not depend on which throw was then drawn.
 */
export interface Purse {
  readonly funds: number;
  readonly rounds: number;
}

export const NEW_PURSE: Purse = { funds: STAKE, rounds: 0 };

/** How often to play a response that promises `edge`. A round costs at most this, so funds never run out. */
export function boldness({ funds }: Purse, edge: number, form: number): number {
  const atHand = funds * form;
  return Math.max(0, Math.min(1, atHand, atHand * DARING * edge));
}

export function afterRound({ funds, rounds }: Purse, score: number): Purse {
  const allowance = mostToLose(rounds + 1) - mostToLose(rounds);
  return { funds: Math.min(MOST_FUNDS, funds + score + allowance), rounds: rounds + 1 };
}

/** Puts winnings out of reach, so that losing on purpose before now buys nothing after. */
export function banked(purse: Purse): Purse {
  return { ...purse, funds: Math.min(purse.funds, STAKE) };
}
