import { auditStore } from './audit.ts';
import type { Connection } from './connection.ts';
import { openDatabase } from './database.ts';
import { DatabaseFile } from './database-file.ts';
import { deadlineStore } from './deadlines.ts';
import { departureStore } from './departures.ts';
import { duelStore } from './duels.ts';
import { erasureStore } from './erasure.ts';
import { flagStore } from './flags.ts';
import { gameStore } from './games.ts';
import { installationStore } from './installation.ts';
import { messageStore } from './messages.ts';
import { outdatedStore } from './outdated.ts';
import { personalDataStore } from './personal-data.ts';
import { playerStore } from './players.ts';
import { preferenceStore } from './preferences.ts';
import { ratingStore } from './ratings.ts';
import { readerStore } from './reader.ts';
import { repairStore } from './repairs.ts';
import { ruleSetStore } from './rule-sets.ts';
import { rulingStore } from './rulings.ts';
import { scrubStore } from './scrub.ts';
import type { SharedTables } from './shared-tables.ts';
import { tallyStore } from './tallies.ts';
import { tournamentStore } from './tournaments.ts';
import { Writer } from './writer.ts';

const TABLES = {
  audit: auditStore,
  deadlines: deadlineStore,
  departures: departureStore,
  duels: duelStore,
  erasure: erasureStore,
  installation: installationStore,
  games: gameStore,
  flags: flagStore,
  messages: messageStore,
  personalData: personalDataStore,
  players: playerStore,
  preferences: preferenceStore,
  ratings: ratingStore,
  reader: readerStore,
  repairs: repairStore,
  rulings: rulingStore,
  scrub: scrubStore,
  tallies: tallyStore,
  tournaments: tournamentStore,
};

/**
 * The prepared statements, by table. SQLite compiles a statement anew for each call if a bare parameter
 * is its limit, or is compared with a column that a partial index names. A `+` before it prevents that.
 */
export type Tables = {
  readonly [Name in keyof typeof TABLES]: ReturnType<(typeof TABLES)[Name]>;
} & SharedTables;

export interface Store extends Tables {
  readonly path: string;
  readonly isNew: boolean;
  readonly file: DatabaseFile;
  readonly writer: Writer;
  /** Runs `change` wholly or not at all, and resolves once it is on disk. */
  write<T>(change: () => T): Promise<T>;
  close(): void;
}

export function prepareTables(db: Connection): Tables {
  const shared = { ruleSets: ruleSetStore(db), outdated: outdatedStore(db) };
  const prepared = Object.entries(TABLES).map(([name, prepare]) => [name, prepare(db, shared)]);
  return { ...Object.fromEntries(prepared), ...shared };
}

export function openStore(path: string): Store {
  const { db, isNew } = openDatabase(path);
  const file = new DatabaseFile(db);
  const writer = new Writer(db, () => file.isInPlace());
  return {
    ...prepareTables(db),
    path,
    isNew,
    file,
    writer,
    write: (change) => writer.write(change),
    close: () => void db.close(),
  };
}
