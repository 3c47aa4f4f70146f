import { existsSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { OperatorError } from '../operator-error.ts';
import { copyPath, writeCopy } from './copies.ts';
import { type Connection, formatVersion, lockDatabase, readDatabase } from './database.ts';

/** Safe during play. An earlier backup at `target` is replaced; any other file is refused. */
export function backUp(path: string, target: string): void {
  const { db } = readDatabase(path);
  try {
    refuseSameFile(path, target);
    formatVersion(target);
    if (existsSync(`${target}-wal`))
      throw new OperatorError(`${target} is a database in use, so it was left untouched.`);
    writeCopy(db, target);
  } finally {
    db.close();
  }
}

/** Returns where the replaced database was kept, if there was one. */
export function restore(path: string, source: string, now: number): string | null {
  const { db } = readDatabase(source);
  try {
    refuseSameFile(source, path);
    const [damage] = damageIn(db);
    if (damage) throw new OperatorError(`${source} is damaged (${damage}), so nothing was changed.`);
    const unlock = lockDatabase(path);
    try {
      return replace(realpathSync(path), db, now);
    } finally {
      unlock();
    }
  } finally {
    db.close();
  }
}

/** What SQLite's own checks find. */
export function damageIn(db: Connection): string[] {
  try {
    const findings = db.prepare<[], string>('PRAGMA integrity_check').pluck().all();
    const orphans = db
      .prepare<[], string>('SELECT DISTINCT "table" FROM pragma_foreign_key_check')
      .pluck()
      .all();
    return [
      ...findings.filter((line) => line !== 'ok'),
      ...orphans.map((table) => `${table} refers to missing rows`),
    ];
  } catch (error) {
    return [String(error)];
  }
}

/** The old file is moved, not read, since it may be the damage that the restore is for. */
function replace(path: string, source: Connection, now: number): string | null {
  const incoming = `${path}.incoming`;
  writeCopy(source, incoming);
  const kept = statSync(path).size > 0 ? copyPath(path, 'before-restore', now) : null;
  if (kept) renameSync(path, kept);
  if (kept && existsSync(`${path}-wal`)) renameSync(`${path}-wal`, `${kept}-wal`);
  for (const leftover of ['-wal', '-shm']) rmSync(path + leftover, { force: true });
  renameSync(incoming, path);
  return kept;
}

function refuseSameFile(existing: string, other: string): void {
  if (existsSync(other) && realpathSync(other) === realpathSync(existing)) {
    throw new OperatorError(`${other} is the database itself. Name another file.`);
  }
}
