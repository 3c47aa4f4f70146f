import { recountAll } from '../app/check.ts';
import { OperatorError } from '../operator-error.ts';
import { backUp, damageIn, restore } from '../store/backup.ts';
import { lockDatabase, readDatabase } from '../store/database.ts';
import { openStore, prepareTables } from '../store/store.ts';

const PROBLEMS_SHOWN = 50;

export function runBackup(database: string, file: string): void {
  backUp(database, file);
  console.log(`Backed up ${database} to ${file}.`);
}

export function runRestore(database: string, file: string): void {
  const kept = restore(database, file, Date.now());
  console.log(`Restored ${database} from ${file}.`);
  if (kept) console.log(`The database that it replaced is kept for 30 days as ${kept}.`);
}

export async function runAdopt(database: string, application: string): Promise<void> {
  if (!/^\d{17,20}$/.test(application))
    throw new OperatorError(`"${application}" is not an application's id, which has 17 to 20 digits.`);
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
  const { db, isCurrent } = readDatabase(database);
  try {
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
  } finally {
    db.close();
  }
}

function report(database: string, problems: readonly string[]): void {
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) console.log(problem);
  if (problems.length > 0)
    throw new OperatorError(`${database} failed the check, in ${problems.length} places.`);
}
