import type { Connection } from '../connection.ts';

/** When the bot was removed from servers whose data it still has. */
export function departureStore(db: Connection) {
  return {
    /** Every server with data. It steps from one to the next, where DISTINCT would read every player. */
    knownServers: db.values<[], string>(`
      WITH RECURSIVE known (server) AS (
        SELECT '' UNION ALL
        SELECT (SELECT min(server) FROM players WHERE server > known.server) FROM known WHERE server IS NOT NULL)
      SELECT server FROM known WHERE server != '' UNION SELECT server FROM preferences`),
    departed: db.values<[], string>('SELECT server FROM departures'),
    /** Those that left by then, and whose deletion has not begun. */
    due: db.values<[departedBy: number], string>(
      'SELECT server FROM departures WHERE at <= ? AND NOT is_final ORDER BY at',
    ),
    /** Those whose deletion has begun. */
    begun: db.values<[], string>('SELECT server FROM departures WHERE is_final'),
    add: db.run<[server: string, at: number]>('INSERT OR IGNORE INTO departures (server, at) VALUES (?, ?)'),
    /** Does nothing once the server's deletion has begun. */
    remove: db.run<[server: string]>('DELETE FROM departures WHERE server = ? AND NOT is_final'),
    /** Gives when it left, or nothing if it has come back, or left again later. */
    beginDeletion: db.value<[server: string, departedBy: number], number>(
      'UPDATE departures SET is_final = 1 WHERE server = ? AND at <= ? RETURNING at',
    ),
    finishDeletion: db.run<[server: string]>('DELETE FROM departures WHERE server = ?'),
  };
}
