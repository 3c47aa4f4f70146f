import type { Duel } from '../../match/game.ts';
import { type Game, NO_SERVER, type Player } from '../../match/game.ts';
import { type MatchLength, newMatch } from '../../match/match.ts';
import type { Person } from '../../match/person.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { gameSubject } from '../../store/tables/games.ts';
import { isPrivateSlot } from '../../store/tables/messages.ts';
import { type Actor, type App, enrol, type Writing } from '../app.ts';
import { MINUTE } from '../process/clock.ts';
import { Refusal } from '../refusal.ts';
import { askForBoard } from './clock.ts';
import { createDuel, ratedStatusNow } from './new-duel.ts';
import { limitStarts, limitUnfinished } from './start.ts';

/** Accepted challenges were wanted, so only the others count. */
const PINGS_IN_VAIN = { toOnePerson: 3, inAll: 10, minutes: 10 } as const;

export interface DuelTerms {
  readonly rules: RuleSet;
  readonly length: MatchLength;
  /** Null is turn by turn. */
  readonly seconds: number | null;
  readonly isFriendly: boolean;
}

/** With no target, anyone may accept. */
export function createChallenge(app: Writing, actor: Actor, target: Person | null, terms: DuelTerms): Game {
  if (actor.isAlone) throw new Refusal('duel-needs-company');
  if (target?.userId === actor.userId) throw new Refusal('challenge-self');
  if (target && !acceptsChallenges(app, target.userId))
    throw new Refusal('challenges-off', { name: target.name });
  limitStarts(app, actor);
  const player = enrol(app, actor.server, actor);
  limitUnfinished(app, player);
  const opponent = target && enrol(app, actor.server, target);
  if (opponent) limitPings(app, player, opponent);
  const { rules, length, ...rest } = terms;
  const game = createDuel(app, actor, { player, opponent, match: newMatch('duel', rules, length), ...rest });
  app.publicPosts.require(actor, game.id);
  return game;
}

export function acceptsChallenges({ store, clock }: App, userId: string): boolean {
  return !store.flags.has(NO_SERVER, userId, 'no-challenges', clock.now());
}

function limitPings({ store, clock }: App, player: Player, target: Player): void {
  const { toOnePerson, inAll, minutes } = PINGS_IN_VAIN;
  const pinged = store.duels.pingedInVain(player.id, clock.now() - minutes * MINUTE);
  if (pinged.length >= inAll || pinged.filter((id) => id === target.id).length >= toOnePerson) {
    throw new Refusal('too-many-challenges', { minutes });
  }
}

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
