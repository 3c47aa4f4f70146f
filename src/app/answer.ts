import type { ChallengeAnswer } from '../match/act.ts';
import type { Duel } from '../match/game.ts';
import { loadGame } from './advance.ts';
import { type Actor, type App, enrol } from './app.ts';
import { apply, type Played, takeSeat } from './play.ts';
import { Refusal } from './refusal.ts';
import { stakesNow } from './stakes.ts';

export function answerChallenge(
  app: App,
  actor: Actor,
  gameId: number,
  answer: ChallengeAnswer,
): Promise<Played> {
  return app.store.write(() => {
    const found = loadGame(app, gameId);
    if (found.kind !== 'duel') throw new Refusal('unknown-button');
    if (found.match.ending) return { game: found, ignored: 'ended' };
    const { game, seat } = takeSeat(app, actor, answer === 'accept' ? withTaker(app, actor, found) : found);
    if (game.match.isAccepted) return { game, ignored: 'stale' };
    if (seat === 0 && answer !== 'cancel') throw new Refusal('own-challenge');
    if (seat === 1 && answer === 'cancel')
      throw new Refusal('not-your-challenge', { name: game.player.name });
    return apply(app, answer === 'accept' ? accepted(app, game) : game, seat, 1, { kind: answer });
  });
}

function withTaker(app: App, actor: Actor, duel: Duel): Duel {
  const canTake = !duel.opponent && duel.player.userId !== actor.userId && duel.channel === actor.channel;
  return canTake ? { ...duel, opponent: enrol(app, duel.server, actor) } : duel;
}

/** Other duels may have begun since the challenge, so its stakes are decided anew. */
function accepted(app: App, challenge: Duel): Duel {
  const duel = { ...challenge, stakes: stakesNow(app, challenge) };
  app.store.duels.accept(duel, app.clock.now());
  return duel;
}
