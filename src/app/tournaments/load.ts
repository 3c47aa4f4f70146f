import { UNRATED } from '../../rating/ladder.ts';
import { ALL_TIME } from '../../stats/period.ts';
import type { Conditions } from '../../tournament/format.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { Refusal } from '../refusal.ts';

export function loadTournament({ store }: App, id: number): Tournament {
  const tournament = store.tournaments.find(id);
  if (!tournament) throw new Refusal('tournament-gone');
  return tournament;
}

export function loadOpenTournament(app: App, id: number): Tournament {
  const tournament = loadTournament(app, id);
  if (tournament.ending) throw new Refusal('tournament-over');
  return tournament;
}

export function conditionsOf({ store, random, clock }: App, { rules, seconds }: Tournament): Conditions {
  const ratingOf = (player: number): number => (store.ratings.current(player, ALL_TIME) ?? UNRATED).rating;
  return { rules, seconds, random, now: clock.now(), ratingOf };
}
