import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Connection } from './database.ts';

/** Why the program made a copy that nobody asked for. */
const REASONS = ['before-migration', 'before-restore'] as const;
const DATED = new RegExp(
  `^\\.(?:${REASONS.join('|')})-(\\d{4}-\\d\\d-\\d\\d)T(\\d\\d)-(\\d\\d)-([\\d.]+Z)(?:-wal|\\.partial)?$`,
);

export function copyPath(path: string, reason: (typeof REASONS)[number], at: number): string {
  return `${path}.${reason}-${new Date(at).toISOString().replaceAll(':', '-')}`;
}

/** One consistent moment of the database, which appears at `target` whole or not at all. */
export function writeCopy(db: Connection, target: string): void {
  const partial = `${target}.partial`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(partial, '', { mode: 0o600 });
  try {
    // The copy is flushed as the source is.
    db.pragma('synchronous = FULL');
    db.prepare('VACUUM INTO ?').run(partial);
    renameSync(partial, target);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Unasked copies hold people who may have left since. */
export function deleteCopiesBefore(path: string, time: number): void {
  const name = basename(path);
  for (const file of readdirSync(dirname(path)).filter((candidate) => candidate.startsWith(name))) {
    const [, day, ...clock] = DATED.exec(file.slice(name.length)) ?? [];
    if (day && Date.parse(`${day}T${clock.join(':')}`) <= time) rmSync(join(dirname(path), file));
  }
}
