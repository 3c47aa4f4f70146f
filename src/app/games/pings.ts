import { isAway, seatsToPing, withAwaitedAway, withPresses } from '../../match/absence.ts';
import { type Duel, playerAt } from '../../match/game.ts';
import type { Seat } from '../../match/match.ts';
import { gameSubject } from '../../store/tables/games.ts';
import type { Writing } from '../app.ts';
import { preferencesOf } from '../settings/preferences.ts';
import { timeGame } from './clock.ts';

/** Stores a duel, pings those of its awaited players who are away, and starts its clock. */
export function openDuelRound(app: Writing, before: Duel): Duel {
  const duel = pingAway(app, before, seatsToPing(before));
  app.store.games.save(duel);
  timeGame(app, duel);
  return duel;
}

/** Calls the awaited players back to a duel, which goes on turn by turn. */
export function interruptDuel(app: Writing, before: Duel): void {
  if (before.match.ending) return;
  const duel = withAwaitedAway({ ...before, isTimed: false });
  app.store.games.saveTerms(duel, app.clock.now());
  openDuelRound(app, duel);
}

/** Asks for a fresh board for those of the seats who are away. The duel that it gives is yet to be stored. */
export function pingAway(app: Writing, duel: Duel, seats: readonly Seat[]): Duel {
  const away = seats.filter((seat) => isAway(duel, seat, app.clock.now()));
  if (away.length === 0) return duel;
  askForBoard(
    app,
    duel,
    away.flatMap((seat) => playerAt(duel, seat)?.id ?? []),
  );
  return withPresses(duel, away, null);
}

/** A duel that has no public board gets one. */
export function askForBoard(
  app: Writing,
  { id, server, channel, tournament }: Duel,
  pings: readonly number[],
): void {
  const { messages, tournaments } = app.store;
  const subject = gameSubject(id);
  const locale = tournaments.find(tournament ?? 0)?.locale ?? preferencesOf(app, server).language ?? '';
  const owed = messages.find(subject, 'board')?.pings ?? [];
  messages.setPings({ subject, slot: 'board', server, channel, locale }, [...new Set([...owed, ...pings])]);
}
