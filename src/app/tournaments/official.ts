import { seatOf } from '../../match/game.ts';
import { otherSeat } from '../../match/match.ts';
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
import { loadOpenTournament, progress } from './progress.ts';
import { progressStanding } from './rounds.ts';

// Each change here returns the games that it ended, whose boards are then out of date.

export interface Official extends Actor {
  readonly isModerator: boolean;
}

/** Once play has begun, nobody who entered may decide over it. */
export function requireOfficial({ server, host, play, entrants }: Tournament, official: Official): void {
  const isModerator = official.isModerator && official.server === server;
  if (!isModerator && host.userId !== official.userId) throw new Refusal('not-the-host', { name: host.name });
  if (play && entrants.some(({ userId }) => userId === official.userId))
    throw new Refusal('entrant-cannot-rule');
}

export function removable(app: App, official: Official, id: number): Entrant[] {
  const tournament = loadOpenTournament(app, id);
  requireOfficial(tournament, official);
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
    requireOfficial(tournament, official);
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
  if (!pairing?.game || pairing.isDecided) {
    progress(app, tournament, removeFromKnockout(play, entrant.id), null);
    return [];
  }
  const game = loadGame(app, pairing.game);
  advance(app, game, {
    kind: 'ruling',
    reason: 'removed',
    winner: otherSeat(seatOf(game, entrant.userId) ?? 0),
  });
  return [game.id];
}

/** Ends an event with no champion. Call it inside a write. */
export function close(app: App, tournament: Tournament, ending: TournamentEnding): number[] {
  app.store.tournaments.save({ ...tournament, ending, dueAt: null });
  const pairings = tournament.play?.kind === 'knockout' ? currentRound(tournament.play) : [];
  const games = pairings.flatMap(({ game, isDecided }) => (game === null || isDecided ? [] : game));
  for (const game of games)
    advance(app, loadGame(app, game), { kind: 'ruling', reason: 'cancelled', winner: null });
  return games;
}
