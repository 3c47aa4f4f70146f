import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { messageOf, OperatorError } from '../operator-error.ts';
import { MIGRATIONS } from './migrations.ts';

export type Connection = Database.Database;

/** "Thrw", in the header field that SQLite keeps for telling file formats apart. */
const APPLICATION_ID = 0x54687277;

/** Opens the database, creating or migrating it. Any other file is refused before a byte is written. */
export function openDatabase(path: string): { db: Connection; isNew: boolean } {
  try {
    const version = existsSync(path) ? formatVersion(path) : 0;
    mkdirSync(dirname(path), { recursive: true });
    const db = new Database(path);
    db.pragma('journal_mode = WAL');
    // Results are announced, so a commit has to outlive a power cut.
    db.pragma('synchronous = FULL');
    migrate(db, version);
    return { db, isNew: version === 0 };
  } catch (error) {
    if (error instanceof OperatorError) throw error;
    throw new OperatorError(`Cannot use the database ${path}: ${messageOf(error)}. Check DATABASE_PATH.`);
  }
}

function formatVersion(path: string): number {
  // Closing a writable connection would fold a waiting log into the file; a read-only one would leave a new log.
  const db = new Database(path, { readonly: existsSync(`${path}-wal`) });
  const notOurs = new OperatorError(`${path} is not a Throwdown database, so it was left untouched.`);
  try {
    const owner = db.pragma('application_id', { simple: true });
    const version = Number(db.pragma('user_version', { simple: true }));
    const isBlank = owner === 0 && version === 0 && !db.prepare('SELECT 1 FROM sqlite_schema').get();
    if (owner !== APPLICATION_ID && !isBlank) throw notOurs;
    if (version > MIGRATIONS.length) {
      throw new OperatorError(
        `${path} was written by a newer Throwdown (format ${version}; this one reads up to ${MIGRATIONS.length}), so it was left untouched. Upgrade Throwdown.`,
      );
    }
    return version;
  } catch (error) {
    throw error instanceof Database.SqliteError && error.code === 'SQLITE_NOTADB' ? notOurs : error;
  } finally {
    db.close();
  }
}

function migrate(db: Connection, from: number): void {
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(from)) db.exec(migration);
    // Written on every start, so that a read-only file fails now and not at the first click.
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  }).immediate();
}
