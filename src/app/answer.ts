import type { ChallengeAnswer } from '../match/act.ts';
import type { Duel } from '../match/game.ts';
import { type Actor, type App, enrol } from './app.ts';
import { loadGame } from './load.ts';
import { apply, ignoring, type Played, takeSeat } from './play.ts';
import { ratedStatusNow } from './rated-status.ts';
import { Refusal } from './refusal.ts';
import { limitUnfinished } from './start.ts';

export function answerChallenge(
  app: App,
  actor: Actor,
  gameId: number,
  answer: ChallengeAnswer,
): Promise<Played> {
  return app.store.write(() => {
    const found = loadGame(app, gameId);
    if (found.kind !== 'duel') throw new Refusal('unknown-button');
    if (found.match.ending) return ignoring(app, actor, found, 'ended', 1, { kind: answer });
    const { game, seat } = takeSeat(app, actor, answer === 'accept' ? withTaker(app, actor, found) : found);
    if (game.match.isAccepted) return ignoring(app, actor, game, 'stale', 1, { kind: answer });
    if (seat === 0 && answer !== 'cancel') throw new Refusal('own-challenge');
    if (seat === 1 && answer === 'cancel')
      throw new Refusal('not-your-challenge', { name: game.player.name });
    return apply(app, actor, answer === 'accept' ? accepted(app, actor, game) : game, 1, { kind: answer });
  });
}

function withTaker(app: App, actor: Actor, duel: Duel): Duel {
  const canTake = !duel.opponent && duel.player.userId !== actor.userId && duel.channel === actor.channel;
  return canTake ? { ...duel, opponent: enrol(app, duel.server, actor) } : duel;
}

/** Other duels may have begun since the challenge, so whether it is rated is decided anew. */
function accepted(app: App, actor: Actor, challenge: Duel): Duel {
  const duel = { ...challenge, ratedStatus: ratedStatusNow(app, challenge, actor) };
  if (duel.opponent) limitUnfinished(app, duel.opponent);
  app.publicPosts.takeUp({ userId: duel.player.userId, channel: duel.channel }, duel.id);
  app.store.games.saveTerms({ ...duel, match: { ...duel.match, isAccepted: true } }, app.clock.now());
  return duel;
}
