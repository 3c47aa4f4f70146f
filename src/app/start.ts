import { type Computer, type Game, NO_SERVER, type Player } from '../match/game.ts';
import { type Format, type Match, newMatch } from '../match/match.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import { openRound } from './advance.ts';
import { type Actor, type App, enrol, type Person, type Place } from './app.ts';
import { MINUTE } from './clock.ts';
import { preferencesOf } from './preferences.ts';
import { openReaderGame } from './reader.ts';
import { Refusal } from './refusal.ts';
import { stakesNow } from './stakes.ts';

/** Accepted challenges were wanted, so only the others count. */
const PINGS_IN_VAIN = { toOnePerson: 3, inAll: 10, minutes: 10 } as const;

const UNSAVED = { id: 0, dueAt: null, rematchId: null, revision: 0 } as const;

/** Null stands for the server's default. */
export interface SoloTerms {
  readonly rules: RuleSet | null;
  readonly format: Format;
  readonly computer: Computer;
  readonly isPrivate: boolean;
}

export interface DuelTerms {
  readonly rules: RuleSet | null;
  readonly format: Format;
  readonly seconds: number | null;
}

export interface Started {
  readonly game: Game;
  /** False if a game against the reader was asked for, and this one is still open. */
  readonly isNew: boolean;
}

export function startSolo(app: App, actor: Actor, terms: SoloTerms): Promise<Started> {
  return app.store.write(() => findOrCreateSolo(app, actor, terms));
}

/** Call it inside a write. */
export function findOrCreateSolo(app: App, actor: Actor, terms: SoloTerms): Started {
  const open = terms.computer === 'reader' ? openReaderGame(app, actor) : undefined;
  return { game: open ?? createSolo(app, actor, terms), isNew: !open };
}

/** With no target, anyone may accept. */
export function challenge(app: App, actor: Actor, target: Person | null, terms: DuelTerms): Promise<Game> {
  return app.store.write(() => {
    if (target?.userId === actor.userId) throw new Refusal('challenge-self');
    if (target && !acceptsChallenges(app, target.userId))
      throw new Refusal('challenges-off', { name: target.name });
    limitStarts(app, actor);
    const player = enrol(app, actor.server, actor);
    const opponent = target && enrol(app, actor.server, target);
    if (opponent) limitPings(app, player, opponent);
    const defaults = preferencesOf(app, actor.server);
    const match = newMatch('duel', terms.rules ?? defaults.rules, terms.format);
    return createDuel(app, actor, { player, opponent, match, seconds: terms.seconds ?? defaults.seconds });
  });
}

/** Call it inside a write. */
export function createSolo(app: App, actor: Actor, { rules, format, computer, isPrivate }: SoloTerms): Game {
  limitStarts(app, actor);
  const defaults = preferencesOf(app, actor.server);
  return begin(app, {
    ...UNSAVED,
    kind: 'solo',
    computer,
    server: actor.server,
    channel: actor.channel,
    player: enrol(app, actor.server, actor),
    match: newMatch('solo', rules ?? defaults.rules, format),
    nonce: null,
    lastNonce: null,
    isPrivate: isPrivate || defaults.isSoloPrivate,
  });
}

/** Call it inside a write. */
export function createDuel(
  app: App,
  { server, channel }: Place,
  duel: { player: Player; opponent: Player | null; match: Match; seconds: number; tournament?: number },
): Game {
  const stakes = stakesNow(app, { ...duel, server });
  const undecided = { changes: null, rematchAsker: null, isVoided: false, tournament: null };
  return begin(app, { ...UNSAVED, ...undecided, ...duel, kind: 'duel', server, channel, stakes });
}

export function acceptsChallenges({ store, clock }: App, userId: string): boolean {
  return store.marks.count(NO_SERVER, userId, 'no-challenges', clock.now()) === 0;
}

export function limitStarts(app: App, actor: Actor): void {
  if (!app.limits.starts.allows(actor.userId)) throw new Refusal('starting-too-fast');
}

function limitPings({ store, clock }: App, player: Player, target: Player): void {
  const { toOnePerson, inAll, minutes } = PINGS_IN_VAIN;
  const pinged = store.duels.pingedInVain(player.id, clock.now() - minutes * MINUTE);
  if (pinged.length >= inAll || pinged.filter((id) => id === target.id).length >= toOnePerson) {
    throw new Refusal('too-many-challenges', { minutes });
  }
}

function begin(app: App, game: Game): Game {
  return openRound(app, app.store.games.insert(game, app.clock.now()));
}
