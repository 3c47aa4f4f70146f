import { copyFileSync, existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { OperatorError } from '../../operator-error.ts';
import { Connection } from '../connection.ts';
import { MIGRATIONS } from '../migrations/index.ts';
import { type DeletionList, deletionStore } from '../tables/deletions.ts';
import { installationStore } from '../tables/installation.ts';
import { copyPath, flush, flushFolder, partialPath, writeCopy } from './copies.ts';
import { connectToBackup, lockDatabase, readBackup, schemaVersion, withDatabase } from './database.ts';
import { deleteLeftovers } from './leftovers.ts';
import { requireRoomToRestore } from './room.ts';
import { giveToOwnerOf } from './unix-owner.ts';

type Amend = (incoming: string) => Promise<void>;

/** Safe during play, and checked. An earlier backup at `target` is replaced; any other file is refused. */
export function backUp(path: string, target: string): void {
  withDatabase(path, (db) => {
    refuseSameFile(path, target);
    if (existsSync(`${target}-wal`))
      throw new OperatorError(`${target} is a database in use, so it was left untouched.`);
    schemaVersion(target, MIGRATIONS.length, connectToBackup);
    writeCopy(db, target, { check: (copy) => refuseDamage(path, copy) });
  });
}

/**
 * Returns where the replaced database was kept, if there was one. `amend` is given the new database before
 * that takes the old one's place, so a restore that fails there has changed nothing.
 */
export async function restore(
  path: string,
  source: string,
  now: number,
  amend?: Amend,
): Promise<string | null> {
  const { db, isCurrent } = readBackup(source);
  try {
    refuseSameFile(source, path);
    const pageSize = Number(db.pragma('page_size', { simple: true }));
    // SQLite would take the missing end of a last page for zeros.
    const [damage] = statSync(source).size % pageSize ? ['its end is missing'] : damageIn(db);
    if (damage) throw new OperatorError(`${source} is damaged (${damage}), so nothing was changed.`);
    const size = pageSize * Number(db.pragma('page_count', { simple: true }));
    const unlock = lockDatabase(path);
    try {
      deleteLeftovers(path);
      requireRoomToRestore(path, size, isCurrent);
      return await replace(realpathSync(path), db, now, amend);
    } finally {
      deleteLeftovers(path);
      unlock();
    }
  } finally {
    db.close();
  }
}

/** Null if there is no database that can be read. Format 1 kept no such list. */
export function readDeletions(path: string): DeletionList | 'none' | null {
  try {
    const list = withDatabase(path, (db) => (schemaVersion(path) > 1 ? deletionStore(db).list() : null));
    return list?.entries.length ? list : 'none';
  } catch {
    return null;
  }
}

/** What SQLite's own checks find. */
export function damageIn(db: Connection): string[] {
  try {
    const findings = db.values<[], string>('PRAGMA integrity_check')();
    const orphans = db.values<[], string>('SELECT DISTINCT "table" FROM pragma_foreign_key_check')();
    return [
      ...findings.filter((line) => line !== 'ok'),
      ...orphans.map((table) => `${table} refers to missing rows`),
    ];
  } catch (error) {
    return [String(error)];
  }
}

/**
 * The old file is kept by a plain copy, since it may be the damage that the restore is for.
 * It is safe with its log before anything is removed, and `path` is never without a database.
 */
async function replace(path: string, source: Connection, now: number, amend?: Amend): Promise<string | null> {
  const incoming = copyPath(path, 'restoring', now);
  writeCopy(source, incoming, { ownedLike: path });
  await amend?.(incoming);
  forgetLastRun(incoming);
  const kept = statSync(path).size > 0 ? copyPath(path, 'before-restore', now) : null;
  const parts = ['-wal', ''].filter((suffix) => kept && existsSync(path + suffix));
  // They get their names last, so that a killed restore leaves only what the next one deletes.
  const partial = (part: string): string => partialPath(kept + part, process.pid);
  for (const part of parts) {
    copyFileSync(path + part, partial(part));
    giveToOwnerOf(path, partial(part));
    flush(partial(part));
  }
  for (const part of parts) renameSync(partial(part), kept + part);
  flushFolder(dirname(path));
  for (const leftover of ['-wal', '-shm']) rmSync(path + leftover, { force: true });
  renameSync(incoming, path);
  flushFolder(dirname(path));
  return kept;
}

function refuseDamage(database: string, copy: string): void {
  const db = connectToBackup(copy);
  const [damage] = damageIn(db);
  db.close();
  if (damage) throw new OperatorError(`The copy of ${database} is damaged (${damage}), so it was not kept.`);
}

function refuseSameFile(database: string, other: string): void {
  const itself = ['', '-wal', '-shm', '.lock'].map((suffix) => realpathSync(database) + suffix);
  if (existsSync(other) && itself.includes(realpathSync(other))) {
    throw new OperatorError(`${other} is the database itself. Name another file.`);
  }
}

/** The players of a restored game are not waiting for it, however new the backup, so the bot must call them. */
function forgetLastRun(path: string): void {
  if (schemaVersion(path) === 1) return;
  const db = new Connection(path);
  installationStore(db).remove('running-at');
  db.close();
}
