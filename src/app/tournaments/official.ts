import { type Game, seatOf } from '../../match/game.ts';
import { otherSeat, roundsPlayed, type Seat } from '../../match/match.ts';
import { isErased, tellApart } from '../../match/person.ts';
import type { SeriesStop } from '../../schedule/schedule.ts';
import { formatOf } from '../../tournament/formats.ts';
import {
  type Entrant,
  runningGames,
  survivors,
  type Tournament,
  type TournamentEnding,
} from '../../tournament/tournament.ts';
import type { Actor, App } from '../app.ts';
import { type Writing, write } from '../app.ts';
import { advance } from '../games/advance.ts';
import { interruptDuel } from '../games/clock.ts';
import { loadGame } from '../games/load.ts';
import { Refusal } from '../refusal.ts';
import { endTournament } from './ending.ts';
import { loadOpenTournament, loadTournament } from './load.ts';
import { markThrowers, progress } from './progress.ts';

export interface Official extends Actor {
  readonly isModerator: boolean;
  readonly isManager: boolean;
  readonly mayGiveRoles: boolean;
}

/**
 * A moderator may manage any tournament, and a host their own unless it is scheduled, which makes it the server's.
 * After its start, nobody may who entered.
 */
export function requireOfficial(
  app: App,
  { server, host, schedule, prize, play, entrants }: Tournament,
  official: Official,
): void {
  if (!(official.isModerator && official.server === server)) {
    if (schedule || isErased(host)) throw new Refusal('moderators-only');
    if (host.userId !== official.userId) throw new Refusal('not-the-host', { name: host.name });
    if (prize && !official.mayGiveRoles) throw new Refusal('moderators-only');
    if (app.store.players.isBarred(host.id)) throw new Refusal('barred-from-hosting');
  }
  if (play && entrants.some(({ userId }) => userId === official.userId))
    throw new Refusal('entrant-cannot-rule');
}

export function removable(app: App, official: Official, id: number): Entrant[] {
  const tournament = loadOpenTournament(app, id);
  requireOfficial(app, tournament, official);
  const left = survivors(tournament);
  return tournament.entrants.filter((entrant) => left.includes(entrant.id));
}

/** The entrant, by the name that tells them from the others. */
export function findRemovable(app: App, official: Official, id: number, player: number): Entrant {
  const entrants = removable(app, official, id);
  const entrant = entrants.find((candidate) => candidate.id === player);
  if (!entrant) throw new Refusal('already-out');
  return { ...entrant, name: tellApart(entrants)(entrant) };
}

export function removeEntrant(
  app: App,
  official: Official,
  id: number,
  player: number,
): Promise<{ entrant: Entrant; isStillPlaying: boolean }> {
  return write(app, (app) => {
    const entrant = findRemovable(app, official, id, player);
    const tournament = loadOpenTournament(app, id);
    withdraw(app, tournament, entrant, true);
    return {
      entrant,
      isStillPlaying: runningGames(tournament, player).some((game) => !loadGame(app, game).match.ending),
    };
  });
}

/** One that needs confirming is left open, and returned. It is serious once it is under way or scheduled. */
export function cancelTournament(
  app: App,
  official: Official,
  id: number,
  answer: 'night' | 'series' | 'ask' | 'unless-serious',
): Promise<Tournament | null> {
  return write(app, (app) => {
    const tournament = loadOpenTournament(app, answer === 'series' ? openNightOf(app, id) : id);
    // Cancelling takes back no result, and a server may have only the one manager.
    if (!(official.isManager && official.server === tournament.server))
      requireOfficial(app, tournament, official);
    if (answer === 'ask' || (answer === 'unless-serious' && (tournament.play || tournament.schedule)))
      return tournament;
    // The next lobby is one more public message.
    if (answer === 'night' && tournament.schedule?.series) app.publicPosts.require(official);
    close(app, tournament, 'cancelled', answer === 'series' ? 'cancelled' : null);
    return null;
  });
}

/** That night may have ended, and its series gone on, while the question stood. */
function openNightOf(app: App, night: number): number {
  const { server, schedule, ending } = loadTournament(app, night);
  const isOfSeries = ({ id }: { id: number }): boolean =>
    loadTournament(app, id).schedule?.series?.id === schedule?.series?.id;
  return (ending && schedule?.series && app.store.tournaments.open(server).find(isOfSeries)?.id) || night;
}

export function withdraw(app: Writing, tournament: Tournament, entrant: Entrant, isRemoval = false): void {
  const { id, play } = tournament;
  if (!play) {
    app.store.tournaments.leave(id, entrant.id);
    return;
  }
  for (const game of runningGames(tournament, entrant.id).map((running) => loadGame(app, running)))
    release(app, game, 'removed', otherSeat(seatOf(game, entrant.userId) ?? 0));
  const next = formatOf(tournament).remove(play, entrant.id, !isRemoval);
  progress(app, loadTournament(app, id), next, isRemoval);
}

/** Ends a tournament with no champion, and with a `stop` its series too. */
export function close(
  app: Writing,
  open: Tournament,
  ending: TournamentEnding,
  stop: SeriesStop | null = null,
): void {
  const tournament = endTournament(app, { ...open, ending }, stop);
  for (const game of runningGames(tournament)) release(app, loadGame(app, game), 'cancelled', null);
}

/**
 * Detaches a match from its tournament. With a round played it goes on as an ordinary duel, since a host
 * could otherwise cancel a friend's loss. Its players may think that it is over, so they are pinged.
 */
function release(app: Writing, game: Game, reason: 'removed' | 'cancelled', winner: Seat | null): void {
  if (game.kind !== 'duel' || game.tournament === null) return;
  markThrowers(app, game.tournament, game);
  if (roundsPlayed(game.match) === 0 || game.isVoided) {
    advance(app, { ...game, tournament: null }, { kind: 'ruling', reason, winner });
    return;
  }
  interruptDuel(app, { ...game, match: { ...game.match, contest: 'duel' } });
}
