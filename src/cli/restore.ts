import { type App, createApp } from '../app/app.ts';
import { deleteAgain, finishDeleting } from '../app/privacy/delete.ts';
import type { Clock } from '../app/process/clock.ts';
import { carryOver, noteGap } from '../app/restore/carry-over.ts';
import { createLog } from '../log.ts';
import { messageOf } from '../operator-error.ts';
import type { Random } from '../opponents/random.ts';
import type { Connection } from '../store/connection.ts';
import { readDeletions, restore } from '../store/file/backup.ts';
import { readDatabase, upgradeCopy } from '../store/file/database.ts';
import { openStore, prepareTables } from '../store/store.ts';

const NO_DELETIONS =
  'No earlier database could be read, so anyone who deleted their data after this backup is back.';
const CARRIED = 'Lobbies, champions, podiums, bars and prize roles stay as Discord shows them.';
const NOT_CARRIED =
  'A night or a podium may be announced again, and a prize role that was given since has to be taken back by hand.';

/** Restores a backup, mends it from the database that it replaces, and gives the lines that say what was done. */
export async function restoreBackup(
  database: string,
  file: string,
  clock: Clock,
  random: Random,
): Promise<string[]> {
  const lines = [`Restored ${database} from ${file}.`];
  const kept = await restore(database, file, clock.now(), async (incoming) => {
    const deletions = readDeletions(database);
    upgradeCopy(incoming);
    const store = openStore(incoming);
    const app = createApp(store, clock, random, createLog('error'));
    try {
      const people = deletions && deletions !== 'none' ? await deleteAgain(app, deletions) : 0;
      lines.push(deletions ? `People deleted again, as they had asked: ${people}.` : NO_DELETIONS);
      const obstacle = await carryFrom(app, database);
      if (obstacle) await noteGap(app);
      lines.push(
        obstacle
          ? `What the bot has done in Discord since the backup could not be carried over: ${obstacle}. ${NOT_CARRIED}`
          : CARRIED,
      );
    } finally {
      store.close();
    }
  });
  return kept ? [...lines, `The database that it replaced is kept for 30 days as ${kept}.`] : lines;
}

/** Gives what was in the way, if anything. The replaced database may be the damage that the restore is for. */
async function carryFrom(app: App, database: string): Promise<string | null> {
  let db: Connection | undefined;
  try {
    const read = readDatabase(database);
    db = read.db;
    if (!read.isCurrent) return 'the replaced database is in an older format';
    if (!(await carryOver(app, prepareTables(db)))) return 'the replaced database does not follow on from it';
    await finishDeleting(app);
    return null;
  } catch (error) {
    return messageOf(error).replace(/\.$/, '');
  } finally {
    db?.close();
  }
}
