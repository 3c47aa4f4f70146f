import { type Duel, playerAt } from '../../match/game.ts';
import { awaitedSeats, type Seat } from '../../match/match.ts';
import { afterDeletion, afterPing, interrupted, type Pace, pingTime } from '../../match/pace.ts';
import { gameSubject } from '../../store/subject.ts';
import type { App } from '../app.ts';
import { SECOND } from '../process/clock.ts';
import { preferencesOf } from '../settings/preferences.ts';
import { paceSoFar, timeGame } from './clocks.ts';

// Everything here is called inside a write.

/** Takes a live duel off the short clock. */
export function makeWaiting(app: App, duel: Duel): void {
  setPace(app, duel, interrupted(duel.pace));
}

/** Pings whoever has been absent for a clock, on a fresh board. */
export function pingAbsent(app: App, duel: Duel): void {
  ping(
    app,
    duel,
    paceSoFar(app, duel),
    (seat) => pingTime(duel.pace, seat, duel.seconds * SECOND) <= app.clock.now(),
  );
}

export function callBackAfterDeletion(app: App, duel: Duel): void {
  ping(app, duel, afterDeletion(duel.pace), () => true);
}

function ping(app: App, duel: Duel, pace: Pace, isAbsent: (seat: Seat) => boolean): void {
  const { messages, tournaments } = app.store;
  const { server, channel } = duel;
  const subject = gameSubject(duel.id);
  const seats = awaitedSeats(duel.match).filter(isAbsent);
  const players = seats.flatMap((seat) => playerAt(duel, seat)?.id ?? []);
  const board = messages.find(subject, 'board');
  const locale = tournaments.find(duel.tournament ?? 0)?.locale ?? preferencesOf(app, server).language ?? '';
  messages.setPings({ subject, role: 'board', server, channel, locale }, [
    ...(board?.pings ?? []),
    ...players,
  ]);
  setPace(app, duel, afterPing(pace, seats));
}

function setPace(app: App, duel: Duel, pace: Pace): void {
  app.store.games.save({ ...duel, pace });
  timeGame(app, { ...duel, pace });
}
