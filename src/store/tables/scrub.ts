import type { Connection } from '../connection.ts';
import { installationStore } from './installation.ts';
import { PERSONAL_TABLES } from './personal-text.ts';

const ROWS_PER_STEP = 1000;
const BYTES_PER_STEP = 200_000;

/**
 * Clears what deleted rows have left in the file and its log. `secure_delete` zeroes a row where it lies,
 * but not the copies left in pages that it has moved out of. So the scrub moves all personal text to the
 * other of its two tables, which frees and zeroes every page of the first.
 */
export function scrubStore(db: Connection) {
  const installation = installationStore(db);
  const moves = PERSONAL_TABLES.map((to, index) => {
    const from = PERSONAL_TABLES[1 - index];
    const first = 'ORDER BY player, kind, item LIMIT';
    return {
      sizes: db.values<[], number>(`SELECT octet_length(text) FROM ${from} ${first} ${ROWS_PER_STEP}`),
      copy: db.run(`INSERT INTO ${to} SELECT * FROM ${from} ${first} +?`),
      drop: db.run(`DELETE FROM ${from} ${first} +?`),
      // Only this form also zeroes the table's first page, which is never freed.
      clear: db.run(`DELETE FROM ${from}`),
    };
  });
  const inUse = (): number => Number(installation.get('personal-table'));

  return {
    request: (): void => installation.set('scrub-asked', 'begin'),
    /** The stage that is under way, or else `begin` if a scrub has been asked for. */
    next: (): string | undefined => installation.get('scrub-stage') ?? installation.get('scrub-asked'),
    /** About how many players a scrub has to move. */
    size: db.number<[]>('SELECT max(id) FROM players'),
    begin(): void {
      installation.set('personal-table', String(1 - inUse()));
      installation.set('scrub-stage', 'move');
      installation.remove('scrub-asked');
    },
    moveSome(): void {
      const move = moves[inUse()];
      if (!move) throw new Error('The database does not say which table of personal text is in use.');
      let [rows, bytes] = [0, 0];
      for (const length of move.sizes()) {
        if (bytes > BYTES_PER_STEP) break;
        rows++;
        bytes += length;
      }
      move.copy(rows);
      move.drop(rows);
      if (rows > 0) return;
      move.clear();
      installation.set('scrub-stage', 'empty-log');
    },
    /** Call it outside a write. False while a backup is still reading. */
    emptyLog: (): boolean => !db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }),
    finish: (): void => installation.remove('scrub-stage'),
  };
}
