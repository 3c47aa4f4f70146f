import type { Duel } from '../../match/game.ts';
import { roundsPlayed, SEATS } from '../../match/match.ts';
import { matchOutcome } from '../../match/outcome.ts';
import { afterMatch, IDLE_DAYS } from '../../rating/ladder.ts';
import { ALL_TIME, monthOf } from '../../stats/period.ts';
import type { RatedGame } from '../../store/tables/ratings.ts';
import type { Writing } from '../app.ts';
import { DAY } from '../process/clock.ts';

/** Adds an ended duel to its players' results and, if it counts, to their ratings. */
export function recordDuel(
  app: Writing,
  { id, server, player, opponent, match, ratedStatus, isVoided }: Duel,
  endedAt: number,
): void {
  if (!opponent || isVoided || roundsPlayed(match) === 0) return;
  const players = [player.id, opponent.id] as const;
  for (const seat of SEATS) {
    app.store.duels.addResult(players[seat], { game: id, endedAt, outcome: matchOutcome(match, seat) });
  }
  if (ratedStatus !== 'rated' || !matchOutcome(match, 0)) return;
  const order = app.store.games.addToLadder(server, id);
  rate(app, server, { order, players, winner: match.ending?.winner ?? null, endedAt, isVoided: false });
}

/** Works out one game's effect from the steps before it: when it ends, and again in a replay. */
export function rate(app: Writing, server: string, game: RatedGame): void {
  const { ratings } = app.store;
  const { players, order } = game;
  for (const period of [monthOf(game.endedAt), ALL_TIME]) {
    const before = [
      ratings.before(players[0], period, order),
      ratings.before(players[1], period, order),
    ] as const;
    for (const seat of SEATS) {
      if (game.isVoided) ratings.dropStep(players[seat], period, order);
      else {
        const after = afterMatch(before, players, game.winner, seat);
        ratings.putStep(
          players[seat],
          period,
          game,
          after,
          Math.round(after.rating) - Math.round(before[seat].rating),
        );
      }
      ratings.publish(server, players[seat], period, idleBefore(app.clock.now()));
    }
  }
}

export function idleBefore(now: number): number {
  return now - IDLE_DAYS * DAY;
}
