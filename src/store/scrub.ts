import type { Connection } from './database.ts';

/** Clears what deleted rows have left in the file and its log. Call `refill` and `emptyLog` outside a write. */
export interface ScrubStore {
  /** Asks for both steps. */
  request(): void;
  owed(): 'refill' | 'empty-log' | undefined;
  /** About how many rows a refill has to write. */
  size(): number;
  /**
   * `secure_delete` zeroes a row where it lies, but not the copies left in pages that it has moved out of.
   * Emptying and refilling the tables that hold ids and names zeroes all their pages, without a whole VACUUM.
   */
  refill(): void;
  /** Stays owed while a backup is still reading. */
  emptyLog(): void;
}

export function scrubStore(db: Connection): ScrubStore {
  const owe = db.prepare("REPLACE INTO facts VALUES ('scrub', ?)");
  const owed = db.prepare<[], 'refill' | 'empty-log'>("SELECT value FROM facts WHERE name = 'scrub'").pluck();
  const size = db.prepare<[], number>('SELECT max(id) FROM players').pluck();
  const refill = db.transaction(() => {
    for (const table of ['players', 'rule_drafts', 'tournaments']) {
      db.exec(`
        CREATE TEMP TABLE kept AS SELECT * FROM ${table};
        DELETE FROM ${table};
        INSERT INTO ${table} SELECT * FROM kept;
        DROP TABLE kept`);
    }
    owe.run('empty-log');
  });

  return {
    request: () => void owe.run('refill'),
    owed: () => owed.get(),
    size: () => size.get() ?? 0,
    refill() {
      db.pragma('foreign_keys = OFF');
      try {
        refill.immediate();
      } finally {
        db.pragma('foreign_keys = ON');
      }
    },
    emptyLog() {
      const isBusy = db.pragma('wal_checkpoint(TRUNCATE)', { simple: true });
      if (!isBusy) db.exec("DELETE FROM facts WHERE name = 'scrub'");
    },
  };
}
