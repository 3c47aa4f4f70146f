import type { Period } from '../stats/period.ts';
import type { Connection } from './database.ts';
import { nameOf } from './personal-text.ts';

export interface Ranked {
  readonly player: number;
  readonly name: string;
  /** What the leaderboard is ordered by, highest first. */
  readonly score: number;
}

export interface LeaderboardScope {
  readonly server: string;
  readonly period: Period;
}

/** One leaderboard, without barred players. Each call walks a bounded part of one index, however many people there are. */
export interface Ranking<Row extends Ranked> {
  rows(scope: LeaderboardScope, offset: number, limit: number): Row[];
  rowOf(scope: LeaderboardScope, player: number): Row | undefined;
  /** How many score higher, counting no further than `limit`. */
  countAbove(scope: LeaderboardScope, score: number, limit: number): number;
}

interface RankingSource {
  /** Has `player`, `server` and `period`, and an index on (server, period, score DESC). */
  readonly table: string;
  readonly score: string;
  readonly columns: string;
  /** Which of the table's rows are on the leaderboard. Default: all. */
  readonly listed?: string;
}

export function ranking<Row extends Ranked>(db: Connection, source: RankingSource): Ranking<Row> {
  const { table, score, columns, listed = 'TRUE' } = source;
  const inScope = `${table}.server = @server AND period = +@period AND ${listed}
    AND player NOT IN (SELECT id FROM players INDEXED BY barred_players WHERE players.server = @server AND is_barred)`;
  const select = `SELECT player, ${nameOf(`${table}.player`)} AS name, ${score} AS score, ${columns}
    FROM ${table} WHERE ${inScope}`;
  const rows = db.prepare<[object], Row>(
    `${select} ORDER BY ${score} DESC, player LIMIT +@limit OFFSET @offset`,
  );
  const rowOf = db.prepare<[object], Row>(`${select} AND player = @player`);
  const countAbove = db
    .prepare<[object], number>(
      `SELECT count(*) FROM (SELECT 1 FROM ${table} WHERE ${inScope} AND ${score} > @score LIMIT +@limit)`,
    )
    .pluck();

  return {
    rows: (scope, offset, limit) => rows.all({ offset, limit, ...scope }),
    rowOf: (scope, player) => rowOf.get({ player, ...scope }),
    countAbove: (scope, above, limit) => countAbove.get({ score: above, limit, ...scope }) ?? 0,
  };
}
