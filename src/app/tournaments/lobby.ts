import { UNRATED } from '../../rating/ladder.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { ALL_TIME } from '../../stats/period.ts';
import { startKnockout } from '../../tournament/knockout.ts';
import { startLastStanding } from '../../tournament/last-standing.ts';
import { MOST_ENTRANTS, seed, type Tournament, type TournamentFormat } from '../../tournament/tournament.ts';
import { type Actor, type App, enrol } from '../app.ts';
import { MINUTE, SECOND } from '../clock.ts';
import { preferencesOf } from '../preferences.ts';
import { Refusal } from '../refusal.ts';
import { requireStored } from '../rule-sets.ts';
import { limitStarts } from '../start.ts';
import { type Official, requireOfficial } from './official.ts';
import { loadOpenTournament, progress } from './progress.ts';

export const LOBBY_PATIENCE = 30 * MINUTE;
const OPEN_PER_SERVER = 3;
const USUAL = { bestOf: 3, lastStandingSeconds: 20 } as const;

/** Null stands for the default. */
export interface TournamentTerms {
  readonly format: TournamentFormat;
  readonly rules: RuleSet | null;
  readonly bestOf: number | null;
  readonly seconds: number | null;
  readonly title: string | null;
  readonly locale: string;
}

export function openLobby(app: App, actor: Official, terms: TournamentTerms): Promise<Tournament> {
  return app.store.write(() => {
    const { server, channel } = actor;
    const isKnockout = terms.format === 'knockout';
    if (terms.bestOf !== null && !isKnockout) throw new Refusal('best-of-without-knockout');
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
    const now = app.clock.now();
    const lobby = {
      id: 0,
      message: null,
      entrants: [],
      play: null,
      recallAt: null,
      ending: null,
      endedAt: null,
      champion: null,
      award: null,
      isSettled: false,
    };
    return app.store.tournaments.insert(
      {
        ...terms,
        ...lobby,
        server,
        channel,
        host,
        rules,
        bestOf: terms.bestOf ?? USUAL.bestOf,
        seconds: terms.seconds ?? (isKnockout ? defaults.seconds : USUAL.lastStandingSeconds),
        dueAt: now + LOBBY_PATIENCE,
      },
      now,
    );
  });
}

export function join(app: App, actor: Actor, id: number): Promise<void> {
  return app.store.write(() => {
    const { server, format, entrants } = loadLobby(app, actor, id);
    if (entrants.some(({ userId }) => userId === actor.userId)) throw new Refusal('already-joined');
    if (entrants.length >= MOST_ENTRANTS[format])
      throw new Refusal('tournament-full', { limit: MOST_ENTRANTS[format] });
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
  const { store, clock, random } = app;
  return store.write(() => {
    const tournament = loadLobby(app, official, id);
    requireOfficial(app, tournament, official);
    const players = tournament.entrants.map((entrant) => entrant.id);
    if (players.length < 2) throw new Refusal('too-few-entrants');
    if (tournament.format === 'knockout') {
      const ratingOf = (player: number): number =>
        (store.ratings.current(player, ALL_TIME) ?? UNRATED).rating;
      progress(app, tournament, startKnockout(seed(players, ratingOf, random)), null);
    } else {
      const dueAt = clock.now() + tournament.seconds * SECOND;
      progress(app, tournament, startLastStanding(players, tournament.rules, random), dueAt);
    }
  });
}

function loadLobby(app: App, actor: Actor, id: number): Tournament {
  const tournament = loadOpenTournament(app, id);
  if (tournament.server !== actor.server) throw new Refusal('tournament-gone');
  if (tournament.play) throw new Refusal('tournament-started');
  return tournament;
}
