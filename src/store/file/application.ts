import { departureStore } from '../tables/departures.ts';
import { installationStore } from '../tables/installation.ts';
import { schemaVersion, withDatabase } from './database.ts';

/** What shows which application a database belongs to. Format 1 records no owner. */
export function readOwnership(path: string): { owner?: string; servers: string[]; departed: Set<string> } {
  const version = schemaVersion(path);
  if (version === 0) return { servers: [], departed: new Set() };
  return withDatabase(path, (db) => {
    const departures = departureStore(db);
    const owner = version > 1 ? installationStore(db).get('application') : undefined;
    return { owner, servers: departures.knownServers(), departed: new Set(departures.departed()) };
  });
}
