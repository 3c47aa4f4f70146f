import type { Connection } from './connection.ts';

const ROWS_PER_PAGE = 500;

export interface PagedQuery {
  readonly columns: string;
  readonly from: string;
  readonly where: string;
  /** Columns that an index gives in order, and that no two rows share. */
  readonly key: readonly string[];
}

/**
 * Reads any number of rows a page at a time, so that the database is free between pages.
 * It begins after the given key, or else at the start.
 */
export function paged<Row>(
  db: Connection,
  { columns, from, where, key }: PagedQuery,
): (values: object, after?: readonly (string | number)[]) => Generator<Row> {
  const page = db.rows<unknown[], Row & { cursor: string }>(`
    SELECT ${columns}, json_array(${key}) AS cursor FROM ${from}
    WHERE ${where} AND (${key}) > (${key.map(() => '?')}) ORDER BY ${key} LIMIT ${ROWS_PER_PAGE}`);
  return function* (values, after = key.map(() => -1)) {
    for (let position = after; ; ) {
      const rows = page(values, ...position);
      for (const { cursor: _, ...row } of rows) yield row as Row;
      const last = rows[ROWS_PER_PAGE - 1];
      if (!last) return;
      position = JSON.parse(last.cursor);
    }
  };
}
