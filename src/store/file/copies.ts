import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Connection } from '../connection.ts';
import { lockless } from './lockless.ts';
import { giveToOwnerOf } from './unix-owner.ts';

/** Why the program made a copy that nobody asked for. */
const REASONS = ['before-migration', 'before-restore', 'restoring', 'rescued'] as const;
const DATED = new RegExp(`^\\.(?:${REASONS.join('|')})-(.+Z)(?:-wal|-shm)?$`);
const PARTIAL = '.throwdown-partial';
/** A copy in progress is written to constantly, so one that is idle for this long was abandoned. */
const PARTIAL_LIFE_MS = 10 * 60_000;
const DAY_MS = 24 * 60 * 60_000;

/**
 * Beside the database itself, where `path` is a link to it. It is never dated before the database was
 * last written, since a clock that is behind would then have it deleted at once.
 */
export function copyPath(path: string, reason: (typeof REASONS)[number], now: number): string {
  const at = Math.max(now, Math.floor(statSync(path).mtimeMs));
  return `${realpathSync(path)}.${reason}-${stamp(at)}`;
}

/** One consistent moment of the database, which appears at `target` whole or not at all. */
export function writeCopy(
  db: Connection,
  target: string,
  { ownedLike, check }: { ownedLike?: string; check?: (copy: string) => void } = {},
): void {
  const partial = partialPath(target, process.pid);
  mkdirSync(dirname(target), { recursive: true });
  deletePartials(dirname(target), basename(target));
  writeFileSync(partial, '', { mode: 0o600 });
  try {
    // VACUUM INTO flushes the copy according to the source's setting.
    db.pragma('synchronous = FULL');
    db.prepare('VACUUM INTO ?').run(lockless(partial, 'write'));
    check?.(partial);
    if (ownedLike) giveToOwnerOf(ownedLike, partial);
    renameSync(partial, target);
    flushFolder(dirname(target));
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Where that process writes a copy until it is whole. */
export function partialPath(target: string, pid: number | undefined): string {
  return `${target}.${pid}${PARTIAL}`;
}

/** Deletes what killed copies have left in a folder: any that is idle, and any that was to become `target`. */
function deletePartials(folder: string, target?: string): string[] {
  const isLeftOver = (file: string): boolean => {
    const [, of] = /^(.+)\.\d+\.throwdown-partial(?:-journal)?$/.exec(file) ?? [];
    if (of === undefined) return false;
    const writtenAt = statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return of === target || Date.now() - writtenAt > PARTIAL_LIFE_MS;
  };
  const files = readdirSync(folder)
    .filter(isLeftOver)
    .map((file) => join(folder, file));
  for (const file of files) rmSync(file, { force: true });
  return files;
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

/** The copies that the program made by itself hold people who may have deleted their data since. Returns the deleted files. */
export function deleteOldCopies(database: string, now: number, life: number): string[] {
  const path = realpathSync(database);
  const [folder, name] = [dirname(path), basename(path)];
  const deleted = deletePartials(folder);
  for (const file of readdirSync(folder).filter((candidate) => candidate.startsWith(name))) {
    const madeAt = timeOfStamp(DATED.exec(file.slice(name.length))?.[1] ?? '');
    const copy = join(folder, file);
    // One that a wrong clock has dated ahead would outstay its time.
    if (madeAt > now + DAY_MS) renameSync(copy, join(folder, file.replace(stamp(madeAt), stamp(now))));
    if (madeAt <= now - life) {
      rmSync(copy);
      deleted.push(copy);
    }
  }
  return deleted;
}

/** A time as it stands in a file's name. */
export function stamp(time: number): string {
  return new Date(time).toISOString().replaceAll(':', '-');
}

/** NaN for any other text. */
export function timeOfStamp(text: string): number {
  const [, day, ...clock] = /^([\d-]{10})T(\d\d)-(\d\d)-([\d.]+Z)$/.exec(text) ?? [];
  return day ? Date.parse(`${day}T${clock.join(':')}`) : Number.NaN;
}
