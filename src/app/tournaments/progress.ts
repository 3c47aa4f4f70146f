import { type Duel, playerAt } from '../../match/game.ts';
import { roundsPlayed, SEATS } from '../../match/match.ts';
import { decide } from '../../tournament/knockout.ts';
import {
  type Award,
  awardFor,
  isPlayedOut,
  type Play,
  survivors,
  type Tournament,
} from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { DAY } from '../clock.ts';
import { Refusal } from '../refusal.ts';

// Everything here that changes a tournament is called inside a write.

export function loadTournament(app: App, id: number): Tournament {
  const tournament = app.store.tournaments.find(id);
  if (!tournament) throw new Refusal('tournament-gone');
  return tournament;
}

export function loadOpenTournament(app: App, id: number): Tournament {
  const tournament = loadTournament(app, id);
  if (tournament.ending) throw new Refusal('tournament-over');
  return tournament;
}

/** Stores the state of play, and ends the tournament if that is decided. */
export function progress(app: App, tournament: Tournament, play: Play, dueAt: number | null): void {
  const next = { ...tournament, play, dueAt };
  if (!isPlayedOut(play)) {
    app.store.tournaments.save(next);
    return;
  }
  const champion = survivors(play)[0] ?? null;
  const award = champion === null ? null : awardOf(app, tournament, champion);
  app.store.tournaments.save({
    ...next,
    dueAt: null,
    ending: 'played-out',
    endedAt: app.clock.now(),
    champion,
    award,
  });
}

function awardOf({ store, clock }: App, { entrants }: Tournament, champion: number): Award {
  const today = clock.now() - (clock.now() % DAY);
  return awardFor(
    {
      isBarred: store.players.isBarred(champion),
      hasTitleToday: store.tournaments.hasTitleBetween(champion, today, today + DAY),
    },
    entrants.filter(
      ({ id, hasThrown }) => hasThrown && !store.players.isBarred(id) && !store.players.isErased(id),
    ).length,
  );
}

export function markThrowers(app: App, id: number, duel: Duel): void {
  for (const seat of SEATS) {
    const player = playerAt(duel, seat);
    if (player && (roundsPlayed(duel.match) > 0 || duel.match.locked[seat] !== null))
      app.store.tournaments.markThrown(id, player.id);
  }
}

/** Carries an ended match's result into its bracket. */
export function reportResult(app: App, id: number, duel: Duel): void {
  const { match } = duel;
  markThrowers(app, id, duel);
  const tournament = loadTournament(app, id);
  if (tournament.ending || tournament.play?.kind !== 'knockout') return;
  const seat = match.ending?.winner ?? null;
  const winner = seat === null ? null : (playerAt(duel, seat)?.id ?? null);
  progress(app, tournament, decide(tournament.play, duel.id, winner), null);
}
