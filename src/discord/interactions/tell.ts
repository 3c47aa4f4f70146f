import type { Played } from '../../app/games/play.ts';
import { tellOf } from '../../app/games/reader.ts';
import { isAgainstReader } from '../../match/game.ts';
import { tellView } from '../views/tell.ts';
import type { Input } from './input.ts';

/** If this move ended a game against the reader, its answer is followed by the tell. */
export function addTell({ app, reply, say }: Input, { game, ignored }: Played): void {
  const { ending, lastRound } = game.match;
  if (!ignored && ending && lastRound && isAgainstReader(game))
    reply.whisperAfterwards(tellView(game, tellOf(app, game), say));
}
