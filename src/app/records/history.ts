import { type Game, seatOf } from '../../match/game.ts';
import type { Seat } from '../../match/match.ts';
import type { Actor, App } from '../app.ts';

const PAGE_SIZE = 6;
/** Each page costs a walk over those before it. */
const MOST_PAGES = 200;

export interface History {
  readonly games: readonly { readonly game: Game; readonly seat: Seat }[];
  /** From 0. */
  readonly page: number;
  readonly hasNext: boolean;
}

export function historyOf({ store }: App, { server, userId }: Actor, asked: number): History {
  const page = Math.min(asked, MOST_PAGES - 1);
  const player = store.players.find(server, userId);
  const games = player ? store.games.history(player.id, page * PAGE_SIZE, PAGE_SIZE + 1) : [];
  return {
    games: games.slice(0, PAGE_SIZE).map((game) => ({ game, seat: seatOf(game, userId) ?? 0 })),
    page,
    hasNext: games.length > PAGE_SIZE && page < MOST_PAGES - 1,
  };
}
