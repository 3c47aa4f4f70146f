import type { Duel } from '../../match/game.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { SECOND } from '../clock.ts';
import { close } from './official.ts';
import { loadTournament } from './progress.ts';
import { endHouseRound } from './rounds.ts';

/** A tournament with the matches of its current round, or of all rounds once it has ended, by game id. */
export interface TournamentWithDuels extends Tournament {
  readonly duels: ReadonlyMap<number, Duel>;
}

export function loadWithDuels(app: App, id: number): TournamentWithDuels {
  const tournament = loadTournament(app, id);
  const rounds = tournament.play?.kind === 'knockout' ? tournament.play.rounds : [];
  const pairings = rounds.slice(tournament.ending ? 0 : -1).flat();
  const games = pairings.map(({ game }) => app.store.games.find(game ?? 0));
  return {
    ...tournament,
    duels: new Map(
      games.flatMap((game) => (game?.kind === 'duel' && game.tournament === id ? [[game.id, game]] : [])),
    ),
  };
}

/** Expires a lobby or ends a last-standing round, if its time is still up. */
export function timeOutTournament(app: App, id: number): Promise<void> {
  return app.store.write(() => {
    const tournament = loadTournament(app, id);
    const { dueAt, play } = tournament;
    if (dueAt === null || dueAt > app.clock.now()) return;
    if (play?.kind === 'last-standing') endHouseRound(app, tournament, play);
    else close(app, tournament, 'expired');
  });
}

/** A last-standing round gets its full time from the moment that it is shown. */
export function restartRoundClock(app: App, id: number): Promise<void> {
  return app.store.write(() => {
    const tournament = loadTournament(app, id);
    if (!tournament.ending)
      app.store.tournaments.save({ ...tournament, dueAt: app.clock.now() + tournament.seconds * SECOND });
  });
}

export function moveToMessage(app: App, id: number, message: string): Promise<void> {
  return app.store.write(() => app.store.tournaments.save({ ...loadTournament(app, id), message }));
}

/** For a tournament whose channel the bot has lost. Returns the games that this ended. */
export function abandonTournament(app: App, id: number): Promise<number[]> {
  return app.store.write(() => {
    const tournament = loadTournament(app, id);
    app.store.tournaments.markSettled(id);
    return tournament.ending ? [] : close(app, tournament, 'unreachable');
  });
}
