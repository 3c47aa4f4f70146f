import { statSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { deleteAgain } from '../app/privacy/delete.ts';
import { recountAll } from '../app/records/check.ts';
import { createLog } from '../log.ts';
import { OperatorError } from '../operator-error.ts';
import { backUp, damageIn, readDeletions, restore } from '../store/file/backup.ts';
import { stamp } from '../store/file/copies.ts';
import { lockDatabase, readDatabase, upgradeCopy, withDatabase } from '../store/file/database.ts';
import { openStore, prepareTables } from '../store/store.ts';

const PROBLEMS_SHOWN = 50;

export function runBackup(database: string, target: string): void {
  const file = resolve(target, isFolder(target) ? `throwdown-${stamp(Date.now())}.db` : '');
  backUp(database, file);
  console.log(`Backed up ${database} to ${file}.`);
}

export async function runRestore(database: string, source: string): Promise<void> {
  const file = resolve(source);
  if (isFolder(source)) throw new OperatorError(`${file} is a folder. Name one of the backups in it.`);
  let deletions = '';
  const kept = await restore(database, file, Date.now(), async (incoming) => {
    deletions = await repeatDeletions(database, incoming);
  });
  console.log(`Restored ${database} from ${file}.\n${deletions}`);
  if (kept) console.log(`The database that it replaced is kept for 30 days as ${kept}.`);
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
  withDatabase(database, (db, isCurrent) => {
    report(database, damageIn(db));
    if (!isCurrent)
      throw new OperatorError(
        `${database} is intact, but in an older format. Start the bot once, then check again.`,
      );
    const { players, problems } = recountAll(prepareTables(db));
    report(database, problems);
    console.log(
      `${database} is intact, and its tallies and ratings agree with a recount. Players counted: ${players}.`,
    );
  });
}

/** Gives the sentence that says what was done. */
async function repeatDeletions(database: string, incoming: string): Promise<string> {
  const counted = (people: number): string => `People deleted again, as they had asked: ${people}.`;
  const deletions = readDeletions(database);
  if (deletions === null)
    return 'No earlier database could be read, so anyone who deleted their data after this backup is back.';
  if (deletions === 'none') return counted(0);
  upgradeCopy(incoming);
  const store = openStore(incoming);
  try {
    return counted(await deleteAgain(store, deletions, createLog('error')));
  } finally {
    store.close();
  }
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
