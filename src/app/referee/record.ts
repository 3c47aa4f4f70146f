import { type Duel, seatOf } from '../../match/game.ts';
import type { Seat } from '../../match/match.ts';
import type { App } from '../app.ts';
import { PAGE_SIZE } from './rulings.ts';

/** Of running duels, and of titles, beside a page of ended duels. */
const SHORT_PAGE = 5;

/** What a referee can void of one player's. */
export interface PlayerRecord {
  /** Running ones first, then the latest. */
  readonly duels: readonly { readonly duel: Duel; readonly seat: Seat }[];
  readonly titles: readonly { readonly id: number; readonly endedAt: number }[];
}

/** Pages count from 1. */
export function recordOf({ store }: App, server: string, userId: string, page: number): PlayerRecord {
  const player = store.players.find(server, userId);
  if (!player) return { duels: [], titles: [] };
  const skipped = (page - 1) * SHORT_PAGE;
  const open = store.duels.running({ player: player.id, offset: skipped, limit: SHORT_PAGE });
  const ended = store.duels.results(player.id, (page - 1) * PAGE_SIZE, PAGE_SIZE).map(({ game }) => game);
  const duels = [...open, ...ended].flatMap((id) => {
    const duel = store.games.find(id);
    const isListed = duel?.kind === 'duel' && !duel.isVoided;
    return isListed ? { duel, seat: seatOf(duel, userId) ?? 0 } : [];
  });
  return { duels, titles: store.tournaments.titlesOf(player.id, skipped, SHORT_PAGE) };
}
