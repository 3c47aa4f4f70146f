import type { RuleSet } from '../../rules/rule-set.ts';
import { type FormatName, formatOf } from '../../tournament/formats.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import { type Actor, type App, enrol } from '../app.ts';
import { timeTournament } from '../deadlines/clocks.ts';
import { loadOpenTournament } from '../load.ts';
import { preferencesOf } from '../preferences.ts';
import { Refusal } from '../refusal.ts';
import { requireStored } from '../rule-sets.ts';
import { limitStarts } from '../start.ts';
import { announce } from './calls.ts';
import { type Official, requireOfficial } from './official.ts';
import { conditionsOf, progress } from './progress.ts';

const OPEN_PER_SERVER = 3;
const USUAL_BEST_OF = 3;
const UNPLAYED = {
  id: 0,
  entrants: [],
  play: null,
  ending: null,
  endedAt: null,
  champion: null,
  award: null,
};

/** Null stands for the default. */
export interface TournamentTerms {
  readonly format: FormatName;
  readonly rules: RuleSet | null;
  readonly bestOf: number | null;
  readonly seconds: number | null;
  readonly title: string | null;
  readonly locale: string;
}

export function openLobby(app: App, actor: Official, terms: TournamentTerms): Promise<Tournament> {
  return app.store.write(() => {
    const { server, channel } = actor;
    const format = formatOf(terms);
    if (terms.bestOf !== null && !format.matches) throw new Refusal('best-of-without-knockout');
    if (terms.bestOf !== null && terms.bestOf % 2 === 0) throw new Refusal('best-of-even');
    const host = enrol(app, server, actor);
    if (app.store.players.isBarred(host.id)) throw new Refusal('barred-from-hosting');
    const hosts = app.store.tournaments.open(server).map((tournament) => tournament.host);
    if (hosts.includes(host.id)) throw new Refusal('already-hosting');
    if (hosts.length >= OPEN_PER_SERVER)
      throw new Refusal('too-many-tournaments', { limit: OPEN_PER_SERVER });
    if (hosts.length === OPEN_PER_SERVER - 1 && !actor.isModerator)
      throw new Refusal('last-place-for-moderators');
    limitStarts(app, actor);
    const defaults = preferencesOf(app, server);
    const rules = terms.rules ?? defaults.rules;
    requireStored(app, rules);
    app.publicPosts.require(actor);
    const bestOf = terms.bestOf ?? USUAL_BEST_OF;
    const seconds = terms.seconds ?? format.usualSeconds ?? defaults.seconds;
    const lobby = app.store.tournaments.insert(
      { ...terms, ...UNPLAYED, server, channel, host, rules, bestOf, seconds },
      app.clock.now(),
    );
    timeTournament(app, lobby);
    announce(app, lobby, 'main');
    return lobby;
  });
}

export function join(app: App, actor: Actor, id: number): Promise<void> {
  return app.store.write(() => {
    const { server, format, entrants } = loadLobby(app, actor, id);
    if (entrants.some(({ userId }) => userId === actor.userId)) throw new Refusal('already-joined');
    const limit = formatOf({ format }).mostEntrants;
    if (entrants.length >= limit) throw new Refusal('tournament-full', { limit });
    app.store.tournaments.join(id, enrol(app, server, actor).id);
  });
}

export function leave(app: App, actor: Actor, id: number): Promise<void> {
  return app.store.write(() => {
    const entrant = loadLobby(app, actor, id).entrants.find(({ userId }) => userId === actor.userId);
    if (!entrant) throw new Refusal('not-entered');
    app.store.tournaments.leave(id, entrant.id);
  });
}

export function startTournament(app: App, official: Official, id: number): Promise<void> {
  return app.store.write(() => {
    const tournament = loadLobby(app, official, id);
    requireOfficial(app, tournament, official);
    const players = tournament.entrants.map((entrant) => entrant.id);
    if (players.length < 2) throw new Refusal('too-few-entrants');
    const format = formatOf(tournament);
    // Its first call is one more public message.
    if (format.matches) app.publicPosts.require(official);
    progress(app, tournament, format.start(players, conditionsOf(app, tournament)));
  });
}

function loadLobby(app: App, actor: Actor, id: number): Tournament {
  const tournament = loadOpenTournament(app, id);
  if (tournament.server !== actor.server) throw new Refusal('tournament-gone');
  if (tournament.play) throw new Refusal('tournament-started');
  return tournament;
}
