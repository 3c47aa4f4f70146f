import { type BySeat, type Seat, withSeat } from './match.ts';

export const WAITING_HOURS = 48;
const ALLOWANCE = WAITING_HOURS * 3_600_000;

/**
 * Whether a duel's players are known to be there. A live duel is forfeited on the short clock; one that is
 * not is waiting, and pings whoever is absent. `clock` is the time for one throw. All times are milliseconds.
 */
export interface Pace {
  readonly isLive: boolean;
  /** When the round in play opened. Null if it was interrupted, so that it cannot make the duel live. */
  readonly openedAt: number | null;
  readonly pressedAt: BySeat<number>;
  /** How much of their hours each has used, up to the start of the present deadline. */
  readonly waited: BySeat<number>;
  /** The same before the last time was added, which is not known to have passed with a board to press. */
  readonly waitedBefore: BySeat<number>;
  /** Since their last throw. */
  readonly isPinged: BySeat<boolean>;
  /** Whether each had the power to delete the board, when they last pressed. */
  readonly canDelete: BySeat<boolean>;
}

export function newPace(now: number, isLive: boolean): Pace {
  return {
    isLive,
    openedAt: now,
    pressedAt: [now, now],
    waited: [0, 0],
    waitedBefore: [0, 0],
    isPinged: [false, false],
    canDelete: [false, false],
  };
}

export function interrupted(pace: Pace): Pace {
  return { ...pace, isLive: false, openedAt: null };
}

export function afterWaiting(pace: Pace, awaited: readonly Seat[], elapsed: number): Pace {
  const used = (seat: Seat): number => pace.waited[seat] + (awaited.includes(seat) ? elapsed : 0);
  return pace.isLive ? pace : { ...pace, waited: [used(0), used(1)], waitedBefore: pace.waited };
}

/** Nobody knows since when the board has been gone, so the latest waiting is given back. */
export function afterDeletion(pace: Pace): Pace {
  return { ...interrupted(pace), waited: pace.isLive ? pace.waited : pace.waitedBefore };
}

export function afterPress(pace: Pace, seat: Seat, now: number): Pace {
  return {
    ...pace,
    pressedAt: withSeat(pace.pressedAt, seat, now),
    isPinged: withSeat(pace.isPinged, seat, false),
  };
}

export function afterRound(pace: Pace, now: number, clock: number): Pace {
  const wasPrompt = pace.openedAt !== null && now - pace.openedAt <= clock;
  return { ...pace, isLive: pace.isLive || wasPrompt, openedAt: now };
}

export function afterPing(pace: Pace, seats: readonly Seat[]): Pace {
  return { ...pace, isPinged: seats.reduce((all, seat) => withSeat(all, seat, true), pace.isPinged) };
}

/** Infinity for a player who has been pinged in this absence. */
export function pingTime(pace: Pace, seat: Seat, clock: number): number {
  return pace.isPinged[seat] ? Infinity : pace.pressedAt[seat] + clock;
}

/** Until the first of the awaited players has used up their hours. */
export function waitingLeft(pace: Pace, awaited: readonly Seat[]): number {
  return ALLOWANCE - Math.max(...awaited.map((seat) => pace.waited[seat]));
}

/** Two players who run out within one clock of each other have both left. */
export function outOfTime(pace: Pace, awaited: readonly Seat[], clock: number): Seat[] {
  return awaited.filter(
    (seat) => pace.isLive || waitingLeft(pace, [seat]) <= waitingLeft(pace, awaited) + clock,
  );
}
