import { TALLIED } from '../match/outcome.ts';
import type { Period } from '../stats/period.ts';
import type { StandingRow, Sums, TallyRow, ThrowCount } from '../stats/recount.ts';
import type { Connection } from './connection.ts';

export interface StoredRating {
  readonly player: number;
  readonly period: Period;
  readonly rating: number;
  readonly matches: number;
}

const BEING_DELETED = 'SELECT server FROM departures WHERE is_final';

/** The stored sums, for comparing with a recount. Whatever a repair is still owed for is left out. */
export function auditStore(db: Connection) {
  const tallies = db.rows<[number], TallyRow>(
    'SELECT period, kind, won, lost, drawn FROM tallies WHERE player = ?',
  );
  const throws = db.rows<[number], ThrowCount>(
    'SELECT rules, throw, count FROM throw_counts WHERE player = ?',
  );
  const standings = db.rows<[number], StandingRow>(
    'SELECT period, won, lost, drawn, streak, best_streak AS bestStreak FROM standings WHERE player = ?',
  );

  return {
    /** Runs `read` against one moment of the database, however much is played meanwhile. */
    atOneMoment: <T>(read: () => T): T => db.transaction(read)(),
    players: db.values<[], number>(
      `SELECT id FROM players
       WHERE NOT is_erased AND id NOT IN (SELECT player FROM pending_recounts) AND server NOT IN (${BEING_DELETED})`,
    ),
    sumsOf: (player: number): Sums => ({
      tallies: tallies(player),
      throws: throws(player),
      standings: standings(player),
    }),
    servers: db.values<[], string>(
      `SELECT DISTINCT server FROM players EXCEPT SELECT server FROM pending_replays EXCEPT ${BEING_DELETED}`,
    ),
    ratingsOf: db.rows<[server: string], StoredRating>(
      'SELECT player, period, rating, matches FROM ratings WHERE server = ?',
    ),
    erased: db.values<[], number>('SELECT id FROM players WHERE is_erased'),
    /** Games whose score is not that of their rounds, or that are open with no deadline. */
    brokenGames: db.values<[], number>(`
      SELECT id FROM games
      WHERE player_0 NOT IN (SELECT player FROM pending_purges) AND server NOT IN (${BEING_DELETED}) AND (
        (ending IS NULL AND 'game:' || id NOT IN (SELECT subject FROM deadlines))
        OR (wins_0, wins_1, draws, used_up) IS NOT (
          SELECT total(winner IS 0), total(winner IS 1), total(throw_0 = throw_1), total(throw_0 IS NULL)
          FROM rounds WHERE game = games.id))`),
    /** Rated games that are missing from their server's sequence. */
    unratedGames: db.values<[], number>(`
      SELECT id FROM games
      WHERE rated_status = 'rated' AND ending IN (${TALLIED.map((reason) => `'${reason}'`)})
        AND rated_order IS NULL AND NOT is_voided`),
  };
}
