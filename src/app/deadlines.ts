import { advance, SOLO_PATIENCE } from './advance.ts';
import type { App } from './app.ts';
import { loadGame } from './play.ts';

/** Closes a game whose time is up. False if a click got there first. */
export function timeOut(app: App, gameId: number): Promise<boolean> {
  return app.store.write(() => {
    const game = loadGame(app, gameId);
    if (game.dueAt === null || game.dueAt > app.clock.now()) return false;
    return typeof advance(app, game, { kind: 'time-out' }) !== 'string';
  });
}

/** Our downtime costs nobody a game. */
export function restartClocks({ store, clock }: App): Promise<void> {
  return store.write(() => store.games.postponeAll(clock.now() + SOLO_PATIENCE));
}
