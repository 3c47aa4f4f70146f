import type { Connection } from './database.ts';
import { factStore } from './facts.ts';
import { PERSONAL_TABLES } from './personal-text.ts';

const ROWS_PER_STEP = 1000;
const BYTES_PER_STEP = 200_000;

/**
 * Clears what deleted rows have left in the file and its log. `secure_delete` zeroes a row where it lies,
 * but not the copies left in pages that it has moved out of. So the scrub moves all personal text to the
 * other of its two tables, which frees and zeroes every page of the first.
 */
export interface ScrubStore {
  request(): void;
  /** The stage that is under way, or else `begin` if a scrub has been asked for. */
  next(): string | undefined;
  /** About how many players a scrub has to move. */
  size(): number;
  begin(): void;
  moveSome(): void;
  /** Call it outside a write. False while a backup is still reading. */
  emptyLog(): boolean;
  finish(): void;
}

export function scrubStore(db: Connection): ScrubStore {
  const facts = factStore(db);
  const size = db.prepare<[], number>('SELECT max(id) FROM players').pluck();
  const moves = PERSONAL_TABLES.map((to, index) => {
    const from = PERSONAL_TABLES[1 - index];
    const first = 'ORDER BY player, kind, item LIMIT';
    return {
      sizes: db
        .prepare<[], number>(`SELECT octet_length(text) FROM ${from} ${first} ${ROWS_PER_STEP}`)
        .pluck(),
      copy: db.prepare(`INSERT INTO ${to} SELECT * FROM ${from} ${first} +?`),
      drop: db.prepare(`DELETE FROM ${from} ${first} +?`),
      // Only this form also zeroes the table's first page, which is never freed.
      clear: db.prepare(`DELETE FROM ${from}`),
    };
  });
  const inUse = (): number => Number(facts.get('personal-table'));

  return {
    request: () => facts.set('scrub-asked', 'begin'),
    next: () => facts.get('scrub-stage') ?? facts.get('scrub-asked'),
    size: () => size.get() ?? 0,
    begin() {
      facts.set('personal-table', String(1 - inUse()));
      facts.set('scrub-stage', 'move');
      facts.remove('scrub-asked');
    },
    moveSome() {
      const move = moves[inUse()];
      if (!move) throw new Error('The database does not say which table of personal text is in use.');
      let [rows, bytes] = [0, 0];
      for (const length of move.sizes.all()) {
        if (bytes > BYTES_PER_STEP) break;
        rows++;
        bytes += length;
      }
      move.copy.run(rows);
      move.drop.run(rows);
      if (rows > 0) return;
      move.clear.run();
      facts.set('scrub-stage', 'empty-log');
    },
    emptyLog: () => !db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }),
    finish: () => facts.remove('scrub-stage'),
  };
}
