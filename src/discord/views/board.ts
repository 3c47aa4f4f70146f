import type { Say } from '../../i18n/language.ts';
import type { Game } from '../../match/game.ts';
import { challengeView } from './challenge.ts';
import { duelBoard } from './duel-board.ts';
import { soloBoard } from './solo-board.ts';
import type { View } from './view.ts';

export function boardView(game: Game, say: Say): View {
  if (game.kind === 'solo') return soloBoard(game, say);
  return game.match.isAccepted ? duelBoard(game, say) : challengeView(game, say);
}
