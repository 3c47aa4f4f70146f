import type { Connection } from './database.ts';

/** When the bot was removed from servers whose data it still has. */
export interface DepartureStore {
  /** Every server with data. */
  knownServers(): string[];
  departed(): string[];
  add(server: string, at: number): void;
  remove(server: string): void;
}

export function departureStore(db: Connection): DepartureStore {
  const known = db
    .prepare<[], string>(
      "SELECT DISTINCT server FROM players WHERE server != '' UNION SELECT server FROM preferences",
    )
    .pluck();
  const departed = db.prepare<[], string>('SELECT server FROM departures').pluck();
  const add = db.prepare('INSERT OR IGNORE INTO departures (server, at) VALUES (?, ?)');
  const remove = db.prepare('DELETE FROM departures WHERE server = ? AND NOT is_final');
  return {
    knownServers: () => known.all(),
    departed: () => departed.all(),
    add: (server, at) => void add.run(server, at),
    remove: (server) => void remove.run(server),
  };
}
