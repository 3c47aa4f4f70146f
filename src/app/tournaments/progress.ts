import { dayOf, startOf } from '../../match/daily.ts';
import { type Duel, playerAt } from '../../match/game.ts';
import { type BySeat, newMatch, roundsPlayed, SEATS } from '../../match/match.ts';
import { UNRATED } from '../../rating/ladder.ts';
import { ALL_TIME } from '../../stats/period.ts';
import type { Conditions } from '../../tournament/format.ts';
import { formatOf, type Play } from '../../tournament/formats.ts';
import { type Award, awardFor, type Tournament } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { resultTimeLeft, timeReveal, timeTournament } from '../deadlines/clocks.ts';
import { createDuel } from '../games/new-duel.ts';
import { loadTournament } from '../load.ts';
import { DAY } from '../process/clock.ts';
import { announce, callPlayers } from './calls.ts';
import { endTournament } from './ending.ts';

// Everything here that changes a tournament is called inside a write.

export function conditionsOf({ store, random }: App, { rules }: Tournament): Conditions {
  return { rules, random, ratingOf: (player) => (store.ratings.current(player, ALL_TIME) ?? UNRATED).rating };
}

export function begin(app: App, lobby: Tournament): void {
  const players = lobby.entrants.map(({ id }) => id);
  progress(app, lobby, formatOf(lobby).start(players, conditionsOf(app, lobby)));
}

/** The one way in which play moves on: it stores the state, and begins a new round or ends the tournament. */
export function progress(app: App, before: Tournament, next: Play, isByRemoval = false): Tournament {
  const format = formatOf(before);
  if (format.isOver(next))
    return finish(
      app,
      { ...before, play: next },
      format.survivors(next)[0] ?? null,
      isByRemoval || format.isWalkover?.(next) === true,
    );
  if (format.throws?.haveAllThrown(next)) {
    const isResultFresh = format.round(next) > 1 && resultTimeLeft(app, before) > 0;
    if (!isResultFresh)
      return progress(app, before, format.throws.playRound(next, conditionsOf(app, before)));
    timeReveal(app, before);
  }
  const play = format.matches?.withGames(next, (players) => createMatch(app, before, players)) ?? next;
  const tournament = { ...before, play };
  app.store.tournaments.save(tournament);
  if (before.play && format.round(before.play) === format.round(play)) return tournament;
  timeTournament(app, tournament);
  if (format.matches || !before.play) callPlayers(app, tournament, 'call');
  return tournament;
}

export function markThrowers(app: App, id: number, duel: Duel): void {
  for (const seat of SEATS) {
    const player = playerAt(duel, seat);
    if (player && (roundsPlayed(duel.match) > 0 || duel.match.locked[seat] !== null))
      app.store.tournaments.setThrown(1, id, player.id);
  }
}

/** Carries an ended match's result into its tournament. */
export function reportResult(app: App, id: number, duel: Duel): void {
  markThrowers(app, id, duel);
  const tournament = loadTournament(app, id);
  const { matches } = formatOf(tournament);
  if (tournament.ending || !tournament.play || !matches) return;
  const seat = duel.match.ending?.winner ?? null;
  const winner = seat === null ? null : (playerAt(duel, seat)?.id ?? null);
  progress(app, tournament, matches.decide(tournament.play, duel.id, winner));
}

function createMatch(app: App, tournament: Tournament, players: BySeat<number>): number {
  const { id, entrants, rules, bestOf, seconds } = tournament;
  const [player, opponent] = players.map((seated) => entrants.find((entrant) => entrant.id === seated));
  if (!player || !opponent) throw new Error(`Tournament ${id} pairs someone who did not enter.`);
  const match = newMatch('knockout', rules, { kind: 'best-of', count: bestOf });
  return createDuel(app, tournament, { player, opponent, match, seconds, tournament: id }).id;
}

function finish(app: App, running: Tournament, champion: number | null, isByRemoval: boolean): Tournament {
  const award = champion === null ? null : awardOf(app, running, champion, isByRemoval);
  // First, so that it comes before a series' next lobby.
  announce(app, running, 'result');
  return endTournament(app, { ...running, ending: 'played-out', champion, award });
}

function awardOf(
  { store, clock }: App,
  { entrants }: Tournament,
  champion: number,
  isByRemoval: boolean,
): Award {
  const { players, tournaments } = store;
  const today = startOf(dayOf(clock.now()));
  return awardFor(
    {
      isByRemoval,
      hasThrown: entrants.some(({ id, hasThrown }) => id === champion && hasThrown),
      isBarred: players.isBarred(champion),
      hasTitleToday: tournaments.hasTitleBetween(champion, today, today + DAY),
    },
    entrants.filter(({ id, hasThrown }) => hasThrown && !players.isBarred(id)).length,
  );
}
