import { realpathSync, statfsSync, statSync } from 'node:fs';
import { OperatorError } from '../../operator-error.ts';
import { inMegabytes } from './disk-space.ts';

/** For a small database, whose new tables and log can outweigh it. */
const MARGIN = 5_000_000;

/** The copy, and as much again for the log and for growth. The log of a killed upgrade is written over. */
export function requireRoomToUpgrade(path: string): void {
  requireRoom('Upgrading', path, 2 * statSync(path).size - bytesInLog(path));
}

/** The new database and a copy of the old one, and as much again as the new one if that may have to be upgraded. */
export function requireRoomToRestore(path: string, size: number, isCurrent: boolean): void {
  requireRoom('Restoring', path, (isCurrent ? size : 2 * size) + statSync(path).size + bytesInLog(path));
}

function requireRoom(work: string, path: string, bytes: number): void {
  const { bavail, bsize } = statfsSync(path);
  const [needed, free] = [bytes + MARGIN, bavail * bsize];
  if (free < needed)
    throw new OperatorError(
      `${work} ${path} needs ${inMegabytes(needed)} free, and its disk has ${inMegabytes(free)}. The database was left untouched. Free some space and try again.`,
    );
}

function bytesInLog(path: string): number {
  return statSync(`${realpathSync(path)}-wal`, { throwIfNoEntry: false })?.size ?? 0;
}
