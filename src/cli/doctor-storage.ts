import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { DAY, HOUR } from '../app/process/clock.ts';
import { OperatorError } from '../operator-error.ts';
import type { BackupSettings } from '../settings.ts';
import { damageIn } from '../store/file/backup.ts';
import { BackupFolder } from '../store/file/backup-folder.ts';
import { readDatabase, schemaVersion, withDatabase } from '../store/file/database.ts';
import { freeSpace, inMegabytes, RESERVE, spaceForBackup } from '../store/file/disk-space.ts';
import { requireRoomToUpgrade } from '../store/file/room.ts';
import { installationStore } from '../store/tables/installation.ts';
import { type Finding, note, ok, problem } from './examination.ts';

/** A day, plus time for the hourly check and one retry. */
const OVERDUE = DAY + 3 * HOUR;

export function checkDatabase(path: string): Finding {
  refuseUnwritable(dirname(path), 'DATABASE_PATH');
  if (schemaVersion(path) === 0)
    return note(
      `There is none at ${path}, so the bot will start an empty one. If you have one, correct DATABASE_PATH.`,
    );
  if (!isWritable(path)) return problem(`${path} is read-only. Let the bot's user write to it.`);
  const { db, isCurrent } = readDatabase(path);
  const [damage] = damageIn(db);
  db.close();
  if (damage) return problem(`${path} is damaged (${damage}). Stop the bot and run: throwdown restore FILE`);
  if (!isCurrent) requireRoomToUpgrade(path);
  return ok(`${path} is intact${isCurrent ? '' : ', and the next start will upgrade it'}.`);
}

export async function checkSpace(database: string, backups: BackupSettings | null): Promise<Finding> {
  const free = await freeSpace(dirname(database));
  if (free < RESERVE)
    return problem(
      `The database's disk has ${inMegabytes(free)} left. Free at least ${inMegabytes(RESERVE)}.`,
    );
  if (backups?.kept) {
    const [needed, left] = [await spaceForBackup(database), await freeSpace(backups.folder)];
    if (left < needed)
      return problem(
        `A backup needs ${inMegabytes(needed)}, and ${backups.folder} has ${inMegabytes(left)}. Free some, or set BACKUP_DIR.`,
      );
  }
  return ok(`The database's disk has ${inMegabytes(free)} left.`);
}

export async function checkBackups(
  database: string,
  { folder, kept }: BackupSettings,
  now: number,
): Promise<Finding> {
  if (kept === 0) return note('Daily backups are off. Set BACKUPS_KEPT above 0 to turn them on.');
  refuseUnwritable(folder, 'BACKUP_DIR');
  if (schemaVersion(database) < 2) return note(`The next start will take the first, into ${folder}.`);
  const backups = withDatabase(database, (db) => new BackupFolder(folder, installationStore(db)));
  const [newest] = await backups.finished(now);
  const cure = 'Start the bot. If it is running, search its log for "backup failed".';
  if (!newest) return problem(`${folder} has none of this database. ${cure}`);
  const age = `The newest is ${Math.max(0, Math.round((now - newest.at) / HOUR))} h old`;
  return now - newest.at > OVERDUE ? problem(`${age}. ${cure}`) : ok(`${age}: ${newest.file}`);
}

/** A missing folder will be made, so it is the nearest one above that counts. */
function refuseUnwritable(folder: string, setting: string): void {
  let nearest = folder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  if (!isWritable(nearest) || !statSync(nearest).isDirectory())
    throw new OperatorError(
      `${nearest} is not a folder that this user can write to. Mend that, or change ${setting}.`,
    );
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
