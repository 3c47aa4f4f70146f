import type { RuleSet } from '../../rules/rule-set.ts';
import { type FormatName, formatOf } from '../../tournament/formats.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import { type Actor, type App, enrol, write } from '../app.ts';
import { limitStarts } from '../games/start.ts';
import { noteRoleTrouble, type Prize } from '../prizes/roles.ts';
import { Refusal } from '../refusal.ts';
import { preferencesOf, SECONDS } from '../settings/preferences.ts';
import { requireStored } from '../settings/rule-sets.ts';
import { loadOpenTournament } from './load.ts';
import { createLobby, type Night } from './new-lobby.ts';
import { type Official, requireOfficial } from './official.ts';
import { begin } from './progress.ts';

const OPEN_PER_SERVER = 3;
const SCHEDULED_PER_SERVER = 5;
const USUAL_BEST_OF = 3;

/** Null stands for the default. */
export interface TournamentTerms {
  readonly format: FormatName;
  readonly rules: RuleSet | null;
  readonly bestOf: number | null;
  readonly seconds: number | null;
  readonly title: string | null;
  readonly locale: string;
  readonly night: Night | null;
  /** Roles that the host has been found to have the right to name. */
  readonly ping: string | null;
  readonly prize: Prize | null;
}

export function openLobby(
  app: App,
  actor: Official,
  { night, prize, ...terms }: TournamentTerms,
): Promise<Tournament> {
  return write(app, (app) => {
    const { server, channel, isPrivateThread = false } = actor;
    const format = formatOf(terms);
    if (terms.bestOf !== null && !format.matches) throw new Refusal('best-of-without-knockout');
    if (terms.bestOf !== null && terms.bestOf % 2 === 0) throw new Refusal('best-of-even');
    const host = enrol(app, server, actor);
    if (app.store.players.isBarred(host.id)) throw new Refusal('barred-from-hosting');
    if (night) requireRoomInCalendar(app, actor);
    else requireRoom(app, actor, host.id);
    limitStarts(app, actor);
    const defaults = preferencesOf(app, server);
    const rules = terms.rules ?? defaults.rules;
    requireStored(app, rules);
    app.publicPosts.require(actor);
    if (terms.ping && !actor.isModerator && !app.limits.rolePings.allows(`${server} ${terms.ping}`))
      throw new Refusal('ping-too-often');
    const bestOf = terms.bestOf ?? USUAL_BEST_OF;
    const seconds = terms.seconds ?? format.usualSeconds ?? defaults.seconds ?? SECONDS.inKnockout;
    if (prize) noteRoleTrouble(app, server, prize.role, prize.trouble);
    const settled = {
      server,
      channel,
      isPrivateThread,
      host,
      rules,
      bestOf,
      seconds,
      prize: prize?.role ?? null,
    };
    return createLobby(app, { ...terms, ...settled }, night);
  });
}

function requireRoom({ store }: App, { server, isModerator }: Official, host: number): void {
  const open = store.tournaments.open(server).filter(({ isScheduled }) => !isScheduled);
  if (open.some((tournament) => tournament.host === host)) throw new Refusal('already-hosting');
  if (open.length >= OPEN_PER_SERVER) throw new Refusal('too-many-tournaments', { limit: OPEN_PER_SERVER });
  if (open.length === OPEN_PER_SERVER - 1 && !isModerator) throw new Refusal('last-place-for-moderators');
}

function requireRoomInCalendar({ store }: App, { server }: Official): void {
  if (store.tournaments.open(server).filter(({ isScheduled }) => isScheduled).length >= SCHEDULED_PER_SERVER)
    throw new Refusal('too-many-scheduled', { limit: SCHEDULED_PER_SERVER });
}

export function join(app: App, actor: Actor, id: number): Promise<void> {
  return write(app, (app) => {
    const { server, format, entrants } = loadLobby(app, actor, id);
    if (entrants.some(({ userId }) => userId === actor.userId)) throw new Refusal('already-joined');
    const limit = formatOf({ format }).mostEntrants;
    if (entrants.length >= limit) throw new Refusal('tournament-full', { limit });
    app.store.tournaments.join(id, enrol(app, server, actor).id);
  });
}

export function leave(app: App, actor: Actor, id: number): Promise<void> {
  return write(app, (app) => {
    const entrant = loadLobby(app, actor, id).entrants.find(({ userId }) => userId === actor.userId);
    if (!entrant) throw new Refusal('not-entered');
    app.store.tournaments.leave(id, entrant.id);
  });
}

export function startTournament(app: App, official: Official, id: number): Promise<void> {
  return write(app, (app) => {
    const tournament = loadLobby(app, official, id);
    requireOfficial(app, tournament, official);
    if (tournament.schedule) throw new Refusal('unknown-button');
    if (tournament.entrants.length < 2) throw new Refusal('too-few-entrants');
    // Its first call is one more public message.
    app.publicPosts.require(official);
    begin(app, tournament);
  });
}

function loadLobby(app: App, actor: Actor, id: number): Tournament {
  const tournament = loadOpenTournament(app, id);
  if (tournament.server !== actor.server) throw new Refusal('tournament-gone');
  if (tournament.play) throw new Refusal('tournament-started');
  return tournament;
}
