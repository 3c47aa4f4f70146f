import type { Duel, RatedStatus } from '../../match/game.ts';
import { type Actor, type App, enrol } from '../app.ts';
import { ratedStatusNow } from './rated-status.ts';
import { limitUnfinished } from './start.ts';

/** These were settled by the challenger's own call. */
const LASTING: readonly RatedStatus[] = ['friendly', 'hidden'];

/** The challenge as it stands for a throw of the actor's, which accepts it if they may. Call it inside that write. */
export function takenUp(app: App, actor: Actor, challenge: Duel): Duel {
  const { id, server, channel, player } = challenge;
  const mayAccept = challenge.opponent
    ? challenge.opponent.userId === actor.userId
    : player.userId !== actor.userId && channel === actor.channel;
  if (!mayAccept) return challenge;
  const opponent = enrol(app, server, actor);
  limitUnfinished(app, opponent);
  // Other duels may have begun since the challenge, so whether it is rated is decided anew.
  const ratedStatus = LASTING.includes(challenge.ratedStatus)
    ? challenge.ratedStatus
    : ratedStatusNow(app, { ...challenge, opponent }, actor);
  const duel = { ...challenge, opponent, ratedStatus };
  app.publicPosts.takeUp({ userId: player.userId, channel }, id);
  app.store.games.saveTerms({ ...duel, match: { ...duel.match, isAccepted: true } }, app.clock.now());
  return duel;
}
