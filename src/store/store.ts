import { auditStore } from './audit.ts';
import type { Connection } from './connection.ts';
import { erasureStore } from './erasure.ts';
import { openDatabase } from './file/database.ts';
import { DatabaseFile } from './file/rescue.ts';
import { personalDataStore } from './personal-data.ts';
import { dailyStore } from './tables/dailies.ts';
import { deadlineStore } from './tables/deadlines.ts';
import { deletionStore } from './tables/deletions.ts';
import { departureStore } from './tables/departures.ts';
import { duelStore } from './tables/duels.ts';
import { flagStore } from './tables/flags.ts';
import { gameStore } from './tables/games.ts';
import { installationStore } from './tables/installation.ts';
import { messageStore } from './tables/messages.ts';
import { noticeStore } from './tables/notices.ts';
import { outdatedStore } from './tables/outdated.ts';
import { playerStore } from './tables/players.ts';
import { preferenceStore } from './tables/preferences.ts';
import { prizeRoleStore } from './tables/prize-roles.ts';
import { ratingStore } from './tables/ratings.ts';
import { readerStore } from './tables/reader.ts';
import { repairStore } from './tables/repairs.ts';
import { ruleSetStore } from './tables/rule-sets.ts';
import { rulingStore } from './tables/rulings.ts';
import { scrubStore } from './tables/scrub.ts';
import { seasonStore } from './tables/seasons.ts';
import { settleStore } from './tables/settles.ts';
import { tallyStore } from './tables/tallies.ts';
import { tournamentStore } from './tables/tournaments.ts';
import { Writer } from './writer.ts';

export type Tables = Readonly<ReturnType<typeof prepareTables>>;
export type Store = Readonly<ReturnType<typeof openStore>>;

/**
 * The prepared statements, by table. SQLite compiles a statement anew for each call if a bare parameter
 * is its limit, or is compared with a column that a partial index names. A `+` before it prevents that.
 */
export function prepareTables(db: Connection) {
  const shared = { ruleSets: ruleSetStore(db), outdated: outdatedStore(db) };
  return {
    ...shared,
    audit: auditStore(db),
    dailies: dailyStore(db),
    deadlines: deadlineStore(db, shared),
    deletions: deletionStore(db),
    departures: departureStore(db),
    duels: duelStore(db),
    erasure: erasureStore(db),
    installation: installationStore(db),
    games: gameStore(db, shared),
    flags: flagStore(db),
    messages: messageStore(db),
    notices: noticeStore(db),
    personalData: personalDataStore(db),
    players: playerStore(db),
    preferences: preferenceStore(db),
    prizeRoles: prizeRoleStore(db),
    ratings: ratingStore(db),
    reader: readerStore(db),
    repairs: repairStore(db),
    rulings: rulingStore(db),
    scrub: scrubStore(db),
    seasons: seasonStore(db, shared),
    settles: settleStore(db, shared),
    tallies: tallyStore(db),
    tournaments: tournamentStore(db, shared),
  };
}

export function openStore(path: string) {
  const { db, isNew } = openDatabase(path);
  const file = new DatabaseFile(db);
  const writer = new Writer(db, () => file.isInPlace());
  return {
    ...prepareTables(db),
    path,
    isNew,
    file,
    writer,
    /** Runs `change` wholly or not at all, and resolves once it is on disk. */
    write: <T>(change: () => T): Promise<T> => writer.write(change),
    /** The same, and cheaper, for a change that may be undone and run again: it uses up nothing outside the database. */
    writeRepeatable: <T>(change: () => T): Promise<T> => writer.write(change, true),
    close: (): void => void db.close(),
  };
}
