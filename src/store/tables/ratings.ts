import type { BySeat, Seat } from '../../match/match.ts';
import { isProvisional, type Rating, UNRATED } from '../../rating/ladder.ts';
import type { Period } from '../../stats/period.ts';
import type { Connection } from '../connection.ts';
import { type Ranked, ranking } from '../ranking.ts';
import { personColumns } from './personal-text.ts';

export interface RatedGame {
  /** Its place in the server's sequence of rated games. */
  readonly order: number;
  readonly players: BySeat<number>;
  readonly winner: Seat | null;
  readonly endedAt: number;
  readonly isVoided: boolean;
}

export interface RatingRow extends Ranked {
  readonly rating: number;
  readonly matches: number;
  readonly isProvisional: 0 | 1;
}

type SequenceRow = Omit<RatedGame, 'players' | 'isVoided'> & Record<'first' | 'second' | 'isVoided', number>;

const COLUMNS = 'rating, matches, is_provisional AS isProvisional';
const IDLERS_PER_STEP = 500;

export function ratingStore(db: Connection) {
  const sequence = db.rows<[string, number, number], SequenceRow>(`
    SELECT rated_order AS "order", player_0 AS first, player_1 AS second, winner, ended_at AS endedAt,
      is_voided AS isVoided
    FROM games WHERE server = ? AND rated_order >= ? ORDER BY rated_order LIMIT +?`);
  const before = db.row<[number, Period, number], Omit<Rating, 'opponents'> & { opponents: string }>(`
    SELECT rating, deviation, volatility, matches, opponents FROM rating_steps
    WHERE player = ? AND period = ? AND rated_order < ? ORDER BY rated_order DESC LIMIT 1`);
  const history = db.values<[number, Period, number], number>(
    'SELECT round(rating) FROM rating_steps WHERE player = ? AND period = ? ORDER BY rated_order DESC LIMIT +?',
  );
  const putStep = db.run('REPLACE INTO rating_steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  const publish = db.changes(`
    REPLACE INTO ratings (player, period, server, rating, matches, is_provisional, played_at, is_idle, standing)
    SELECT player, period, ?, round(rating), matches, is_provisional, played_at, period = 'all' AND played_at <= ?,
      round(rating) - 1000000 * is_provisional
    FROM rating_steps JOIN players ON id = player WHERE player = ? AND period = ? AND NOT is_erased
    ORDER BY rated_order DESC LIMIT 1`);
  const unpublish = db.run('DELETE FROM ratings WHERE player = ? AND period = +?');

  return {
    sequence: (server: string, fromOrder: number, limit: number): RatedGame[] =>
      sequence(server, fromOrder, limit).map(({ first, second, ...row }) => ({
        ...row,
        players: [first, second],
        isVoided: row.isVoided === 1,
      })),
    before(player: number, period: Period, order: number): Rating {
      const step = before(player, period, order);
      return step ? { ...step, opponents: JSON.parse(step.opponents) } : UNRATED;
    },
    /** The rating after each of the latest rated games, oldest first. */
    history: (player: number, period: Period, limit: number): number[] =>
      history(player, period, limit).reverse(),
    putStep(
      player: number,
      period: Period,
      { order, endedAt }: RatedGame,
      after: Rating,
      change: number,
    ): void {
      const skill = [after.rating, after.deviation, after.volatility];
      const experience = [after.matches, JSON.stringify(after.opponents), Number(isProvisional(after))];
      putStep(player, period, order, ...skill, ...experience, change, endedAt);
    },
    dropStep: db.run<[player: number, period: Period, order: number]>(
      'DELETE FROM rating_steps WHERE player = ? AND period = ? AND rated_order = ?',
    ),
    /** Puts the player's latest step on the leaderboard. */
    publish(server: string, player: number, period: Period, idleBefore: number): void {
      if (publish(server, idleBefore, player, period) === 0) unpublish(player, period);
    },
    /** Takes some of them off the leaderboard, and says how many. */
    retireIdlers: db.changes<[idleBefore: number]>(
      `UPDATE ratings SET is_idle = 1 WHERE period = 'all' AND is_idle = 0 AND played_at <= ? LIMIT ${IDLERS_PER_STEP}`,
    ),
    /** Idle players included. */
    current: db.row<[player: number, period: Period], RatingRow>(`
      SELECT player, ${personColumns('ratings.player')}, standing AS score, ${COLUMNS} FROM ratings
      WHERE player = ? AND period = +?`),
    leaderboard: ranking<RatingRow>(db, {
      table: 'ratings',
      score: 'standing',
      columns: COLUMNS,
      listed: 'is_idle = 0',
    }),
  };
}
