import { type Game, seatOf } from '../../match/game.ts';
import { otherSeat, roundsPlayed, type Seat } from '../../match/match.ts';
import { currentRound, pairingOf, removeFromKnockout } from '../../tournament/knockout.ts';
import { removeFromStanding } from '../../tournament/last-standing.ts';
import {
  type Entrant,
  survivors,
  type Tournament,
  type TournamentEnding,
} from '../../tournament/tournament.ts';
import { advance, loadGame } from '../advance.ts';
import type { Actor, App } from '../app.ts';
import { Refusal } from '../refusal.ts';
import { loadOpenTournament, loadTournament, markThrowers, progress } from './progress.ts';
import { progressStanding } from './rounds.ts';

// Each change here returns the games that it touched, whose boards are then out of date.

export interface Official extends Actor {
  readonly isModerator: boolean;
  readonly isManager: boolean;
}

/** Once play has begun, nobody who entered may decide over it. */
export function requireOfficial(
  app: App,
  { server, host, play, entrants }: Tournament,
  official: Official,
): void {
  if (!(official.isModerator && official.server === server)) {
    if (host.userId !== official.userId) throw new Refusal('not-the-host', { name: host.name });
    if (app.store.players.isBarred(host.id)) throw new Refusal('barred-from-hosting');
  }
  if (play && entrants.some(({ userId }) => userId === official.userId))
    throw new Refusal('entrant-cannot-rule');
}

export function removable(app: App, official: Official, id: number): Entrant[] {
  const tournament = loadOpenTournament(app, id);
  requireOfficial(app, tournament, official);
  const left = tournament.play ? survivors(tournament.play) : [];
  return tournament.entrants.filter((entrant) => left.includes(entrant.id));
}

export function removeEntrant(
  app: App,
  official: Official,
  id: number,
  player: number,
): Promise<{ entrant: Entrant; games: number[] }> {
  return app.store.write(() => {
    const entrant = removable(app, official, id).find((candidate) => candidate.id === player);
    if (!entrant) throw new Refusal('already-out');
    return { entrant, games: withdraw(app, loadOpenTournament(app, id), entrant) };
  });
}

export function cancelTournament(app: App, official: Official, id: number): Promise<number[]> {
  return app.store.write(() => {
    const tournament = loadOpenTournament(app, id);
    // Cancelling takes back no result, and a server may have only the one manager.
    if (!(official.isManager && official.server === tournament.server))
      requireOfficial(app, tournament, official);
    return close(app, tournament, 'cancelled');
  });
}

/** Call it inside a write. */
export function withdraw(app: App, tournament: Tournament, entrant: Entrant): number[] {
  const { play } = tournament;
  if (!play) app.store.tournaments.leave(tournament.id, entrant.id);
  if (play?.kind === 'last-standing') progressStanding(app, tournament, removeFromStanding(play, entrant.id));
  if (play?.kind !== 'knockout') return [];
  const pairing = pairingOf(play, entrant.id);
  const game = pairing?.game && !pairing.isDecided ? loadGame(app, pairing.game) : null;
  if (game) release(app, game, 'removed', otherSeat(seatOf(game, entrant.userId) ?? 0));
  progress(app, loadTournament(app, tournament.id), removeFromKnockout(play, entrant.id), null);
  return game ? [game.id] : [];
}

/** Ends a tournament with no champion. Call it inside a write. */
export function close(app: App, tournament: Tournament, ending: TournamentEnding): number[] {
  app.store.tournaments.save({ ...tournament, ending, endedAt: app.clock.now(), dueAt: null });
  const pairings = tournament.play?.kind === 'knockout' ? currentRound(tournament.play) : [];
  const games = pairings.flatMap(({ game, isDecided }) => (game === null || isDecided ? [] : game));
  for (const game of games) release(app, loadGame(app, game), 'cancelled', null);
  return games;
}

/**
 * Lets go of a match that its bracket no longer waits for. With a round played it goes on as an ordinary
 * duel, or a friendly host could take back a loss.
 */
function release(app: App, game: Game, reason: 'removed' | 'cancelled', winner: Seat | null): void {
  if (game.kind !== 'duel' || game.tournament === null) return;
  markThrowers(app, game.tournament, game);
  if (roundsPlayed(game.match) > 0 && !game.isVoided) app.store.duels.detach(game.id);
  else advance(app, { ...game, tournament: null }, { kind: 'ruling', reason, winner });
}
