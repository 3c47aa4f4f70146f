import type { Connection } from './database.ts';

/** When the bot was removed from servers whose data it still has. */
export function departureStore(db: Connection) {
  const known = db
    .prepare<[], string>(
      // It steps from one server to the next, where DISTINCT would read every player.
      `WITH RECURSIVE known (server) AS (
        SELECT '' UNION ALL
        SELECT (SELECT min(server) FROM players WHERE server > known.server) FROM known WHERE server IS NOT NULL)
      SELECT server FROM known WHERE server != '' UNION SELECT server FROM preferences`,
    )
    .pluck();
  const departed = db.prepare<[], string>('SELECT server FROM departures').pluck();
  const nextDue = db.prepare<[number], { server: string; at: number }>(
    'SELECT server, at FROM departures WHERE at <= ? ORDER BY at',
  );
  const add = db.prepare('INSERT OR IGNORE INTO departures (server, at) VALUES (?, ?)');
  const remove = db.prepare('DELETE FROM departures WHERE server = ? AND NOT is_final');
  const begin = db.prepare('UPDATE departures SET is_final = 1 WHERE server = ? AND at <= ?');
  const finish = db.prepare('DELETE FROM departures WHERE server = ?');
  return {
    /** Every server with data. */
    knownServers: (): string[] => known.all(),
    departed: (): string[] => departed.all(),
    /** The first server that left by then. */
    nextDue: (departedBefore: number): { server: string; at: number } | undefined =>
      nextDue.get(departedBefore),
    add: (server: string, at: number): void => void add.run(server, at),
    /** Does nothing once the server's deletion has begun. */
    remove: (server: string): void => void remove.run(server),
    /** False if the server has come back, or left again later. */
    beginDeletion: (server: string, departedBefore: number): boolean =>
      begin.run(server, departedBefore).changes > 0,
    finishDeletion: (server: string): void => void finish.run(server),
  };
}
