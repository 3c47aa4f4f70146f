import { closeSync, existsSync, mkdirSync, openSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { messageOf, OperatorError } from '../../operator-error.ts';
import { Connection } from '../connection.ts';
import { MIGRATIONS } from '../migrations/index.ts';
import { flagHash } from '../tables/flags.ts';
import { bindingProblem } from './binding.ts';
import { copyPath, writeCopy } from './copies.ts';
import { deleteLeftovers, markUpgrade } from './leftovers.ts';
import { lockless } from './lockless.ts';
import { requireRoomToUpgrade } from './room.ts';
import { giveToOwnerOf } from './unix-owner.ts';

/** "Thrw", in the header field that SQLite keeps for telling file formats apart. */
const APPLICATION_ID = 0x54687277;

/** Opens the database, creating or migrating it. Any other file is refused before a byte is written. */
export function openDatabase(
  path: string,
  migrations: readonly string[] = MIGRATIONS,
): { db: Connection; isNew: boolean } {
  return explaining(path, () => {
    const version = schemaVersion(path, migrations.length);
    const isOld = version > 0 && version < migrations.length;
    createIfMissing(path);
    deleteLeftovers(path, version);
    if (isOld) requireRoomToUpgrade(path);
    const db = new Connection(path);
    db.pragma('journal_mode = WAL');
    // Results are announced, so a commit has to outlive a power cut.
    db.pragma('synchronous = FULL');
    db.pragma('secure_delete = ON');
    // Savepoints' journals would otherwise spill people's rows into temporary files.
    db.pragma('temp_store = MEMORY');
    try {
      if (isOld) {
        const copy = copyPath(path, 'before-migration', Date.now());
        markUpgrade(copy, version);
        writeCopy(db, copy, { ownedLike: path });
      }
      migrate(db, migrations, version);
    } catch (error) {
      db.close();
      deleteLeftovers(path, version);
      throw error;
    }
    deleteLeftovers(path);
    return { db, isNew: version === 0 };
  });
}

/** Brings a copy to the current format, without taking a copy of that. */
export function upgradeCopy(path: string): void {
  const version = schemaVersion(path);
  const db = new Connection(path);
  try {
    db.pragma('secure_delete = ON');
    db.pragma('temp_store = MEMORY');
    migrate(db, MIGRATIONS, version);
  } finally {
    db.close();
  }
}

/** Opens a database that exists, beside a running bot if there is one, and writes nothing. */
export function readDatabase(path: string): { db: Connection; isCurrent: boolean } {
  return readWith(connectGently, path);
}

/** The same for a backup, which may lie where locks are refused. */
export function readBackup(path: string): { db: Connection; isCurrent: boolean } {
  return readWith(connectToBackup, path);
}

function readWith(connect: typeof connectGently, path: string): { db: Connection; isCurrent: boolean } {
  return explaining(path, () => {
    const version = schemaVersion(path, MIGRATIONS.length, connect);
    if (version === 0) throw new OperatorError(`There is no Throwdown database at ${path}.`);
    return { db: connect(path), isCurrent: version === MIGRATIONS.length };
  });
}

/** Opens it as `readDatabase` does, and closes it again after `read`. */
export function withDatabase<T>(path: string, read: (db: Connection, isCurrent: boolean) => T): T {
  const { db, isCurrent } = readDatabase(path);
  try {
    return read(db, isCurrent);
  } finally {
    db.close();
  }
}

/**
 * Keeps a second bot, or a restore, off the database until the result is called. The lock is SQLite's
 * on a file of its own, so the operating system lifts it when the process dies.
 */
export function lockDatabase(path: string): () => void {
  return explaining(path, () => {
    createIfMissing(path);
    const lock = new Database(`${realpathSync(path)}.lock`, { timeout: 0 });
    try {
      giveToOwnerOf(path, lock.name);
      lock.pragma('journal_mode = MEMORY');
      lock.exec('BEGIN EXCLUSIVE');
    } catch (error) {
      lock.close();
      if (!(error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY')) throw error;
      throw new OperatorError(`Another Throwdown is running on ${path}. Stop it first.`);
    }
    return () => lock.close();
  });
}

/** 0 for a file that is missing or blank. Refuses one that is not ours, or is too new. */
export function schemaVersion(
  path: string,
  newest: number = MIGRATIONS.length,
  connect: typeof connectGently = connectGently,
): number {
  if (!existsSync(path)) return 0;
  const notOurs = new OperatorError(`${path} is not a Throwdown database, so it was left untouched.`);
  return explaining(path, () => {
    const db = connect(path);
    try {
      const owner = db.pragma('application_id', { simple: true });
      const version = Number(db.pragma('user_version', { simple: true }));
      const isBlank = owner === 0 && version === 0 && !db.prepare('SELECT 1 FROM sqlite_schema').get();
      if (owner !== APPLICATION_ID && !isBlank) throw notOurs;
      if (version > newest) {
        throw new OperatorError(
          `${path} was written by a newer Throwdown (format ${version}; this one reads up to ${newest}), so it was left untouched. Upgrade Throwdown.`,
        );
      }
      return version;
    } catch (error) {
      throw error instanceof Database.SqliteError && error.code === 'SQLITE_NOTADB' ? notOurs : error;
    } finally {
      db.close();
    }
  });
}

/** Closing a writable connection would fold a waiting log into the file; a read-only one would leave a new log. */
function connectGently(path: string): Connection {
  return new Connection(path, { readonly: existsSync(`${path}-wal`), fileMustExist: true });
}

/** A backup never changes, so it needs no lock. A file with a log may be in use, and is not whole without it. */
export function connectToBackup(path: string): Connection {
  if (existsSync(`${realpathSync(path)}-wal`)) return new Connection(path, { readonly: true });
  return new Connection(lockless(path, 'read'), { readonly: true });
}

/** For its owner's eyes only. An existing file is not touched: closing it would drop this process's locks on it. */
function createIfMissing(path: string): void {
  if (existsSync(path)) return;
  createFolder(dirname(path));
  closeSync(openSync(path, 'a', 0o600));
  giveToOwnerOf(dirname(path), path);
}

function createFolder(path: string): void {
  if (existsSync(path)) return;
  createFolder(dirname(path));
  mkdirSync(path);
  giveToOwnerOf(dirname(path), path);
}

function migrate(db: Connection, migrations: readonly string[], from: number): void {
  db.function('flag_hash', { deterministic: true }, flagHash);
  db.pragma('foreign_keys = OFF');
  db.transaction(() => {
    for (const migration of migrations.slice(from)) db.exec(migration);
    // Written on every start, so that a read-only file fails now and not at the first click.
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
  db.pragma('foreign_keys = ON');
}

function explaining<T>(path: string, attempt: () => T): T {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(bindingProblem() ?? `Cannot use the database ${path}: ${messageOf(error)}.`);
  }
}
