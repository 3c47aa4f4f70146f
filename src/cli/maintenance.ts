import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { systemClock } from '../app/process/clock.ts';
import { secureRandom } from '../app/process/secure-random.ts';
import { recountAll } from '../app/records/check.ts';
import { OperatorError } from '../operator-error.ts';
import { backUp, damageIn } from '../store/file/backup.ts';
import { stamp } from '../store/file/copies.ts';
import { lockDatabase, readDatabase, withDatabase } from '../store/file/database.ts';
import { openStore, prepareTables } from '../store/store.ts';
import { restoreBackup } from './restore.ts';

const PROBLEMS_SHOWN = 50;

export function runBackup(database: string, target: string): void {
  const file = resolve(target, isFolder(target) ? `throwdown-${stamp(Date.now())}.db` : '');
  backUp(database, file);
  console.log(`Backed up ${database} to ${file}.`);
}

export async function runRestore(database: string, source: string): Promise<void> {
  const file = resolve(source);
  if (isFolder(source)) throw new OperatorError(`${file} is a folder. Name one of the backups in it.`);
  console.log((await restoreBackup(database, file, systemClock, secureRandom)).join('\n'));
}

export async function runAdopt(database: string, application: string): Promise<void> {
  if (!/^\d{17,20}$/.test(application))
    throw new OperatorError(`"${application}" is not an application's id, which has 17 to 20 digits.`);
  // This refuses a missing database, which the lock would create.
  readDatabase(database).db.close();
  const unlock = lockDatabase(database);
  const store = openStore(database);
  try {
    await store.write(() => {
      store.installation.set('application', application);
      for (const server of store.departures.departed()) store.departures.remove(server);
    });
  } finally {
    store.close();
    unlock();
  }
  console.log(`${database} now belongs to application ${application}.`);
  console.log("Invite its bot to each server within 30 days of its start, or that server's data is deleted.");
}

export function runCheck(database: string): void {
  const players = checkDatabase(database);
  console.log(
    `${database} is intact, and its tallies and ratings agree with a recount. Players counted: ${players}.`,
  );
}

/** Gives the number of players that it has counted. */
export function checkDatabase(database: string): number {
  return withDatabase(database, (db, isCurrent) => {
    report(database, damageIn(db));
    if (!isCurrent)
      throw new OperatorError(
        `${database} is intact, but in an older format. Start the bot once, then check again.`,
      );
    const { players, problems } = recountAll(prepareTables(db));
    report(database, problems);
    return players;
  });
}

function isFolder(path: string): boolean {
  return (
    path.endsWith('/') ||
    path.endsWith(sep) ||
    Boolean(statSync(path, { throwIfNoEntry: false })?.isDirectory())
  );
}

function report(database: string, problems: readonly string[]): void {
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) console.log(problem);
  if (problems.length > 0)
    throw new OperatorError(`${database} failed the check, in ${problems.length} places.`);
}
