import { recountAll } from '../app/check.ts';
import { OperatorError } from '../operator-error.ts';
import { backUp, damageIn, restore } from '../store/backup.ts';
import { readDatabase } from '../store/database.ts';
import { prepareSubjects } from '../store/store.ts';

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

export function runCheck(database: string): void {
  const { db, isCurrent } = readDatabase(database);
  try {
    report(database, damageIn(db));
    if (!isCurrent)
      throw new OperatorError(
        `${database} is intact, but in an older format. Start the bot once, then check again.`,
      );
    const { players, problems } = recountAll(prepareSubjects(db));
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
