import type { Game } from '../../match/game.ts';
import type { App } from '../app.ts';
import { Refusal } from '../refusal.ts';

export function loadGame({ store }: App, id: number): Game {
  const game = store.games.find(id);
  if (!game) throw new Refusal('game-gone');
  return game;
}
