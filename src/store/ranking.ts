import type { Person } from '../match/person.ts';
import type { Period } from '../stats/period.ts';
import type { Connection } from './connection.ts';
import { personColumns } from './tables/personal-text.ts';

export interface Ranked extends Person {
  readonly player: number;
  /** What the leaderboard is ordered by, highest first. */
  readonly score: number;
}

export interface LeaderboardScope {
  readonly server: string;
  readonly period: Period;
}

export type Ranking<Row extends Ranked> = ReturnType<typeof ranking<Row>>;

interface RankingSource {
  /** Has `player`, `server` and `period`, and an index on (server, period, score DESC). */
  readonly table: string;
  readonly score: string;
  readonly columns: string;
  /** Which of the table's rows are on the leaderboard. Default: all. */
  readonly listed?: string;
  /** Leaves out scores of 0 or less. */
  readonly needsScore?: true;
}

/** One leaderboard, without those who are barred or have left. Each call walks a bounded part of one index, however many people there are. */
export function ranking<Row extends Ranked>(db: Connection, source: RankingSource) {
  const { table, score, columns, listed = 'TRUE', needsScore } = source;
  const inScope = `${table}.server = @server AND period = +@period AND ${listed}
    AND NOT EXISTS (SELECT 1 FROM players INDEXED BY hidden_players WHERE players.id = player AND (is_barred OR has_left))`;
  const select = `SELECT player, ${personColumns(`${table}.player`)}, ${score} AS score, ${columns}
    FROM ${table} WHERE ${inScope} ${needsScore ? `AND ${score} > 0` : ''}`;

  return {
    rows: db.rows<[scope: LeaderboardScope, offset: number, limit: number], Row>(
      `${select} ORDER BY ${score} DESC, player LIMIT ?, +?`,
    ),
    rowOf: db.row<[scope: LeaderboardScope, player: number], Row>(`${select} AND player = ?`),
    /** How many score higher, counting no further than `limit`. Given a second bound, SQLite might walk from that one. */
    countAbove: db.number<[scope: LeaderboardScope, score: number, limit: number]>(
      `SELECT count(*) FROM (SELECT 1 FROM ${table} WHERE ${inScope} AND ${score} > ? LIMIT +?)`,
    ),
  };
}
