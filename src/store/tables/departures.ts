import type { Connection } from '../connection.ts';

/** When the bot was removed from servers whose data it still has. */
export function departureStore(db: Connection) {
  const begin = db.changes('UPDATE departures SET is_final = 1 WHERE server = ? AND at <= ?');
  return {
    /** Every server with data. It steps from one to the next, where DISTINCT would read every player. */
    knownServers: db.values<[], string>(`
      WITH RECURSIVE known (server) AS (
        SELECT '' UNION ALL
        SELECT (SELECT min(server) FROM players WHERE server > known.server) FROM known WHERE server IS NOT NULL)
      SELECT server FROM known WHERE server != '' UNION SELECT server FROM preferences`),
    departed: db.values<[], string>('SELECT server FROM departures'),
    /** The first server that left by then. */
    nextDue: db.row<[departedBefore: number], { server: string; at: number }>(
      'SELECT server, at FROM departures WHERE at <= ? ORDER BY at',
    ),
    add: db.run<[server: string, at: number]>('INSERT OR IGNORE INTO departures (server, at) VALUES (?, ?)'),
    /** Does nothing once the server's deletion has begun. */
    remove: db.run<[server: string]>('DELETE FROM departures WHERE server = ? AND NOT is_final'),
    /** False if the server has come back, or left again later. */
    beginDeletion: (server: string, departedBefore: number): boolean => begin(server, departedBefore) > 0,
    finishDeletion: db.run<[server: string]>('DELETE FROM departures WHERE server = ?'),
  };
}
