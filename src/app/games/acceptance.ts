import type { Duel } from '../../match/game.ts';
import { gameSubject } from '../../store/tables/games.ts';
import { isPrivateSlot } from '../../store/tables/messages.ts';
import { type Actor, enrol, type Writing } from '../app.ts';
import { Refusal } from '../refusal.ts';
import { askForBoard } from './pings.ts';
import { ratedStatusNow } from './rated-status.ts';
import { limitUnfinished } from './start.ts';

/** The challenge as it stands for a throw of the actor's, which accepts it if they may. */
export function takenUp(app: Writing, actor: Actor, challenge: Duel): Duel {
  const { id, server, channel, player } = challenge;
  if (player.userId === actor.userId && challenge.isTimed) throw new Refusal('throw-once-accepted');
  const mayAccept = challenge.opponent
    ? challenge.opponent.userId === actor.userId
    : player.userId !== actor.userId && channel === actor.channel;
  if (!mayAccept) return challenge;
  const opponent = enrol(app, server, actor);
  limitUnfinished(app, opponent);
  // An open challenge had no pair whose place it could hold, and said so.
  const isConditional = !challenge.opponent && challenge.ratedStatus === 'rated';
  const ratedStatus = isConditional
    ? ratedStatusNow(app, { ...challenge, opponent }, { server, channel })
    : challenge.ratedStatus;
  const duel = { ...challenge, opponent, ratedStatus };
  app.publicPosts.takeUp({ userId: player.userId, channel }, id);
  app.store.games.saveTerms({ ...duel, match: { ...duel.match, isAccepted: true } }, app.clock.now());
  // A challenge that was deleted can still be accepted through /resume.
  if (app.store.messages.slots(gameSubject(id)).every(isPrivateSlot)) askForBoard(app, duel, []);
  return duel;
}
