import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Connection } from './database.ts';

/** Why the program made a copy that nobody asked for. */
const REASONS = ['before-migration', 'before-restore', 'restoring'] as const;
const DATED = new RegExp(
  `^\\.(?:${REASONS.join('|')})-([\\d-]{10})T(\\d\\d)-(\\d\\d)-([\\d.]+Z)(?:-wal|-shm|\\.\\d+\\.partial)?$`,
);

/** Beside the database itself, where `path` is a link to it. */
export function copyPath(path: string, reason: (typeof REASONS)[number], at: number): string {
  return `${realpathSync(path)}.${reason}-${new Date(at).toISOString().replaceAll(':', '-')}`;
}

/** One consistent moment of the database, which appears at `target` whole or not at all. */
export function writeCopy(db: Connection, target: string): void {
  const partial = `${target}.${process.pid}.partial`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(partial, '', { mode: 0o600 });
  try {
    // The copy is flushed as the source is.
    db.pragma('synchronous = FULL');
    db.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, target);
    flushFolder(dirname(target));
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Makes a rename outlive a power cut. Windows cannot open a folder, and does not need to. */
export function flushFolder(folder: string): void {
  if (process.platform !== 'win32') flush(folder, 'r');
}

export function flush(path: string, mode = 'r+'): void {
  const descriptor = openSync(path, mode);
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Unasked copies hold people who may have left since. */
export function deleteCopiesBefore(database: string, time: number): void {
  const path = realpathSync(database);
  const name = basename(path);
  for (const file of readdirSync(dirname(path)).filter((candidate) => candidate.startsWith(name))) {
    const [, day, ...clock] = DATED.exec(file.slice(name.length)) ?? [];
    if (day && Date.parse(`${day}T${clock.join(':')}`) <= time) rmSync(join(dirname(path), file));
  }
}
