import type { Game } from '../match/game.ts';
import { advance, loadGame, OFFER_PATIENCE, restartClock, SOLO_IDLE_TIME, save } from './advance.ts';
import type { App } from './app.ts';
import { HOUR, MINUTE } from './clock.ts';
import { LOBBY_PATIENCE } from './tournaments/lobby.ts';

/** Settles a game whose time is up. Null if a click got there first. */
export function timeOut(app: App, gameId: number): Promise<Game | null> {
  return whenDue(app, gameId, (game) => lapse(app, game));
}

/** For a game whose players cannot yet see what they are being timed on. */
export function giveMoreTime(app: App, gameId: number): Promise<Game | null> {
  return whenDue(app, gameId, (game) => restartClock(app, game));
}

/** The same, before its time is up. */
export function giveFullTime(app: App, gameId: number): Promise<void> {
  return app.store.write(() => {
    const game = loadGame(app, gameId);
    if (game.dueAt !== null) restartClock(app, game);
  });
}

/** Keeps a game or a tournament that cannot be settled from holding up the others. */
export function setAside(
  { store, clock }: App,
  subject: 'deadlines' | 'tournaments',
  id: number,
): Promise<void> {
  return store.write(() => store[subject].postpone(id, clock.now() + HOUR));
}

/** Ends a duel that its opponent cannot see, at no cost. */
export function callOff(app: App, gameId: number): Promise<void> {
  return app.store.write(() => lapse(app, loadGame(app, gameId)));
}

/** Downtime costs nobody a game. Returns the duels, whose boards show their clocks. */
export function restartClocks({ store, clock }: App, withSolo: boolean): Promise<number[]> {
  const patience = { solo: withSolo ? SOLO_IDLE_TIME : null, offer: OFFER_PATIENCE };
  return store.write(() => {
    store.tournaments.recallPlayers(clock.now() - MINUTE, clock.now());
    store.tournaments.restartClocks(clock.now(), LOBBY_PATIENCE);
    return store.deadlines.restartAll(clock.now(), patience);
  });
}

function whenDue(app: App, gameId: number, change: (game: Game) => void): Promise<Game | null> {
  return app.store.write(() => {
    const game = app.store.games.find(gameId);
    if (!game || game.dueAt === null || game.dueAt > app.clock.now()) return null;
    change(game);
    return game;
  });
}

function lapse(app: App, game: Game): void {
  if (game.kind === 'duel' && game.match.ending) save(app, { ...game, rematchAsker: null, dueAt: null });
  else advance(app, game, { kind: 'time-out' });
}
