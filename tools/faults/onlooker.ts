import Database from 'better-sqlite3';
import type { Host } from './host.ts';

/** The bot writes these by itself as well: after it has answered, and every few seconds. */
const BOOKKEEPING = ['messages', 'outdated', 'installation'];
const UNASKED_WRITES = ['DELETE outdated', 'INSERT installation'];

/** Another process's connection to the bot's database. It learns the tables from the file. */
export class Onlooker {
  private readonly db: Database.Database;
  private readonly tables: string[];

  constructor({ databasePath }: Host) {
    this.db = new Database(databasePath, { fileMustExist: true });
    this.tables = this.db
      .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")
      .pluck()
      .all();
  }

  contents(): unknown {
    const rowsOf = (table: string): unknown => [table, this.db.prepare(`SELECT * FROM "${table}"`).all()];
    return this.db.transaction(() =>
      this.tables.filter((table) => !BOOKKEEPING.includes(table)).map(rowsOf),
    )();
  }

  /** Has the bot's own SQLite count the rows that it writes, and fail the one that `failWrite` names. */
  layTripwires(): void {
    const triggers = this.tables.flatMap((table) =>
      ['INSERT', 'UPDATE', 'DELETE']
        .filter((verb) => !UNASKED_WRITES.includes(`${verb} ${table}`))
        .map(
          (verb) => `
          CREATE TRIGGER "trip ${verb} ${table}" AFTER ${verb} ON "${table}" BEGIN
            UPDATE tripwire SET writes_left = writes_left - 1;
            SELECT raise(ABORT, 'tripped on ${table}') FROM tripwire WHERE writes_left = 0 AND NOT is_fatal;
            SELECT raise(ROLLBACK, 'tripped on ${table}') FROM tripwire WHERE writes_left = 0;
          END;`,
        ),
    );
    this.db.exec(
      `BEGIN IMMEDIATE; CREATE TABLE tripwire (writes_left, is_fatal); ${triggers.join('')} COMMIT`,
    );
  }

  /** A fatal failure takes the whole transaction with it, as a disk's can. Null disarms. */
  failWrite(nth: number | null, isFatal = false): void {
    this.db
      .prepare('REPLACE INTO tripwire (rowid, writes_left, is_fatal) VALUES (1, ?, ?)')
      .run(nth, +isFatal);
  }

  close(): void {
    this.db.close();
  }
}
