import { type Duel, playerAt } from '../../match/game.ts';
import { roundsPlayed, SEATS } from '../../match/match.ts';
import { settle } from '../../tournament/knockout.ts';
import { isPlayedOut, type Play, survivors, type Tournament } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { Refusal } from '../refusal.ts';

// Everything here that changes an event is called inside a write.

export function loadTournament(app: App, id: number): Tournament {
  const tournament = app.store.tournaments.find(id);
  if (!tournament) throw new Refusal('event-gone');
  return tournament;
}

export function loadOpenTournament(app: App, id: number): Tournament {
  const tournament = loadTournament(app, id);
  if (tournament.ending) throw new Refusal('event-over');
  return tournament;
}

/** Stores the state of play, and ends the event if that is decided. */
export function progress(app: App, tournament: Tournament, play: Play, dueAt: number | null): void {
  const next = { ...tournament, play, dueAt };
  if (!isPlayedOut(play)) app.store.tournaments.save(next);
  else
    app.store.tournaments.save({
      ...next,
      dueAt: null,
      ending: 'played-out',
      champion: survivors(play)[0] ?? null,
    });
}

/** Carries an ended match's result into its bracket. */
export function reportResult(app: App, id: number, duel: Duel): void {
  const { match } = duel;
  for (const seat of SEATS) {
    const player = playerAt(duel, seat);
    if (player && (roundsPlayed(match) > 0 || match.locked[seat] !== null))
      app.store.tournaments.markThrown(id, player.id);
  }
  const tournament = loadTournament(app, id);
  if (tournament.ending || tournament.play?.kind !== 'knockout') return;
  const seat = match.ending?.winner ?? null;
  const winner = seat === null ? null : (playerAt(duel, seat)?.id ?? null);
  progress(app, tournament, settle(tournament.play, duel.id, winner), null);
}
