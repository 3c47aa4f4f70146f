import type { Connection } from './database.ts';

/** When the bot was removed from servers whose data it still has. */
export interface DepartureStore {
  /** Every server with data. */
  knownServers(): string[];
  departed(): string[];
  /** The first server that left by then. */
  nextDue(departedBefore: number): { server: string; at: number } | undefined;
  add(server: string, at: number): void;
  /** Does nothing once the server's deletion has begun. */
  remove(server: string): void;
  /** False if the server has come back, or left again later. */
  beginDeletion(server: string, departedBefore: number): boolean;
  finishDeletion(server: string): void;
}

export function departureStore(db: Connection): DepartureStore {
  const known = db
    .prepare<[], string>(
      "SELECT DISTINCT server FROM players WHERE server != '' UNION SELECT server FROM preferences",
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
    knownServers: () => known.all(),
    departed: () => departed.all(),
    nextDue: (departedBefore) => nextDue.get(departedBefore),
    add: (server, at) => void add.run(server, at),
    remove: (server) => void remove.run(server),
    beginDeletion: (server, departedBefore) => begin.run(server, departedBefore).changes > 0,
    finishDeletion: (server) => void finish.run(server),
  };
}
