import { type Game, seatOf } from '../../match/game.ts';
import type { Actor, App } from '../app.ts';
import { Refusal } from '../refusal.ts';
import { loadGame } from './load.ts';

export interface Resumed {
  readonly game: Game;
  /** Among the actor's unfinished games in this server, from 1. */
  readonly place: number;
  readonly count: number;
}

/** The actor's most pressing unfinished game, or the one that follows the game `after`. */
export function resume(app: App, actor: Actor, after: number | null): Resumed {
  const games = unfinished(app, actor);
  const index = (games.indexOf(after ?? 0) + 1) % games.length;
  const id = games[index];
  if (id === undefined) throw new Refusal('nothing-to-resume');
  return { game: loadGame(app, id), place: index + 1, count: games.length };
}

/** The actor's most pressing duel, if it is timed or waits for their throw. */
export function runningDuel(app: App, actor: Actor): Game | undefined {
  const game = app.store.games.find(unfinished(app, actor)[0] ?? 0);
  if (game?.kind !== 'duel' || !game.match.isAccepted) return undefined;
  return game.isTimed || game.match.locked[seatOf(game, actor.userId) ?? 0] === null ? game : undefined;
}

function unfinished({ store }: App, { server, userId, channel }: Actor): number[] {
  const player = store.players.find(server, userId);
  return player ? store.games.resumable(player.id, channel) : [];
}
