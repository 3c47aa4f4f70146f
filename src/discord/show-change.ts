import type { Game } from '../match/game.ts';
import type { Services } from './interactions/call.ts';

/** Redraws everything on which a game appears: its boards, and its tournament's bracket. */
export function showChange({ boards, announcer }: Services, game: Game, exceptMessage?: string): void {
  boards.redraw(game.id, exceptMessage);
  if (game.kind === 'duel' && game.tournament !== null) announcer.refresh(game.tournament);
}
