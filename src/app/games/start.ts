import type { Daily } from '../../match/daily.ts';
import { type Computer, type Game, NO_SERVER, type Player, type SoloGame } from '../../match/game.ts';
import { type MatchLength, newMatch } from '../../match/match.ts';
import type { Person } from '../../match/person.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { type Actor, type App, enrol, type Writing, write } from '../app.ts';
import { MINUTE } from '../process/clock.ts';
import { Refusal } from '../refusal.ts';
import { preferencesOf } from '../settings/preferences.ts';
import { requireStored } from '../settings/rule-sets.ts';
import { openSoloRound } from './advance.ts';
import { createDuel } from './new-duel.ts';
import { openReaderGame } from './reader.ts';

/** Accepted challenges were wanted, so only the others count. */
const PINGS_IN_VAIN = { toOnePerson: 3, inAll: 10, minutes: 10 } as const;

const MOST_UNFINISHED = 100;

/** Null stands for the server's default. */
export interface SoloTerms {
  readonly rules: RuleSet | null;
  readonly length: MatchLength;
  readonly computer: Computer;
  readonly isPrivate: boolean;
}

export interface DuelTerms {
  readonly rules: RuleSet;
  readonly length: MatchLength;
  /** Null is turn by turn. */
  readonly seconds: number | null;
  readonly isFriendly: boolean;
}

export interface Started {
  readonly game: Game;
  /** False if it was open already: a game against the reader, or a rematch. */
  readonly isNew: boolean;
  /** It is private only because its player has posted too much in this channel. */
  readonly isHushed: boolean;
}

export function startSolo(app: App, actor: Actor, terms: SoloTerms): Promise<Started> {
  return write(app, (app) => findOrCreateSolo(app, actor, terms));
}

export function findOrCreateSolo(app: Writing, actor: Actor, terms: SoloTerms): Started {
  const { publicPosts } = app;
  const isPrivate = terms.isPrivate || preferencesOf(app, actor.server).isSoloPrivate;
  const open = terms.computer === 'reader' ? openReaderGame(app, actor) : undefined;
  if (open) return { game: isPrivate ? makePrivate(app, open) : open, isNew: false, isHushed: false };
  const game = createSolo(app, actor, { ...terms, isPrivate });
  if (isPrivate || publicPosts.allows(actor)) return { game, isNew: true, isHushed: false };
  return { game: makePrivate(app, game), isNew: true, isHushed: true };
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

export function createSolo(
  app: Writing,
  actor: Actor,
  { rules, length, computer, isPrivate }: SoloTerms,
  daily: Daily | null = null,
): Game {
  limitStarts(app, actor);
  const player = enrol(app, actor.server, actor);
  limitUnfinished(app, player);
  const match = newMatch('solo', rules ?? preferencesOf(app, actor.server).rules, length);
  requireStored(app, match.rules);
  const unplayed = { id: 0, endedAt: null, rematchId: null, nonce: null };
  const { server, channel } = actor;
  const game: SoloGame = {
    ...unplayed,
    kind: 'solo',
    computer,
    server,
    channel,
    player,
    match,
    isPrivate,
    daily,
  };
  return openSoloRound(app, app.store.games.insert(game, app.clock.now()));
}

export function acceptsChallenges({ store, clock }: App, userId: string): boolean {
  return !store.flags.has(NO_SERVER, userId, 'no-challenges', clock.now());
}

export function limitStarts(app: App, actor: Actor): void {
  if (!app.limits.starts.allows(actor.userId)) throw new Refusal('starting-too-fast');
}

export function limitUnfinished({ store }: App, player: Player): void {
  if (store.games.countUnfinished(player.id) >= MOST_UNFINISHED)
    throw new Refusal('too-many-unfinished', { limit: MOST_UNFINISHED });
}

/** Its public board then says only that it has moved. */
function makePrivate(app: Writing, game: Game): Game {
  if (game.kind !== 'solo' || game.isPrivate) return game;
  app.store.games.saveTerms({ ...game, isPrivate: true }, app.clock.now());
  return { ...game, isPrivate: true };
}

function limitPings({ store, clock }: App, player: Player, target: Player): void {
  const { toOnePerson, inAll, minutes } = PINGS_IN_VAIN;
  const pinged = store.duels.pingedInVain(player.id, clock.now() - minutes * MINUTE);
  if (pinged.length >= inAll || pinged.filter((id) => id === target.id).length >= toOnePerson) {
    throw new Refusal('too-many-challenges', { minutes });
  }
}
