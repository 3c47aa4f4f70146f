import type { Connection } from './database.ts';

/**
 * Reads one row of many columns by its id. The driver makes an object one property at a time,
 * which takes twice as long as parsing the same row as JSON. For text and whole numbers only.
 */
export function wideRow<Row>(db: Connection, select: string): (id: number) => Row | undefined {
  const pairs = db
    .prepare(select)
    .columns()
    .map(({ name }) => `'${name}', ${name}`);
  const statement = db.prepare<[number], string>(`SELECT json_object(${pairs}) FROM (${select})`).pluck();
  return (id) => {
    const json = statement.get(id);
    return json === undefined ? undefined : JSON.parse(json);
  };
}
