import type { Duel } from './game.ts';
import { awaitedSeats, type Seat, withSeat } from './match.ts';

/** A player who has not made a move for this long is away. */
const AWAY_AFTER_MS = 60_000;

export function isAway({ pressedAt }: Duel, seat: Seat, now: number): boolean {
  return (pressedAt[seat] ?? 0) + AWAY_AFTER_MS <= now;
}

/** Those who are pinged once they are away. A timed duel pings only for its first round, and a tournament makes its own calls. */
export function seatsToPing({ match, isTimed, pressedAt }: Duel): Seat[] {
  const isWaiting = match.contest === 'duel' && match.isAccepted && !(isTimed && match.lastRound);
  return isWaiting ? awaitedSeats(match).filter((seat) => pressedAt[seat] !== null) : [];
}

/** Infinity if nobody is to be pinged. */
export function nextPingAt(duel: Duel): number {
  return Math.min(...seatsToPing(duel).map((seat) => (duel.pressedAt[seat] ?? 0) + AWAY_AFTER_MS));
}

export function withPresses(duel: Duel, seats: readonly Seat[], at: number | null): Duel {
  return { ...duel, pressedAt: seats.reduce((both, seat) => withSeat(both, seat, at), duel.pressedAt) };
}

/** For when those who have yet to throw must be taken to be away, however lately they pressed. */
export function withAwaitedAway(duel: Duel): Duel {
  return withPresses(duel, awaitedSeats(duel.match), 0);
}
