import Database from 'better-sqlite3';

/**
 * Prepares SQL as functions. Their arguments are bound to the `?`s in order, and an object's fields to the
 * `@name`s. An argument too many is an error, so such a function cannot be handed to `map` as it is.
 */
export class Connection extends Database {
  row<Args extends unknown[], Row>(sql: string): (...args: Args) => Row | undefined {
    const statement = this.prepare<unknown[], Row>(sql);
    return (...args) => statement.get(...args);
  }

  /**
   * The same for a row of many columns, of text and whole numbers only. The driver makes an object one
   * property at a time, which takes twice as long as parsing it from JSON, and every click reads such rows.
   */
  wideRow<Args extends unknown[], Row>(sql: string): (...args: Args) => Row | undefined {
    const pairs = this.prepare(sql)
      .columns()
      .map(({ name }) => `'${name}', ${name}`);
    const json = this.value<Args, string>(`SELECT json_object(${pairs}) FROM (${sql})`);
    return (...args) => JSON.parse(json(...args) ?? 'null') ?? undefined;
  }

  rows<Args extends unknown[], Row>(sql: string): (...args: Args) => Row[] {
    const statement = this.prepare<unknown[], Row>(sql);
    return (...args) => statement.all(...args);
  }

  /** The first column of the first row. */
  value<Args extends unknown[], Value>(sql: string): (...args: Args) => Value | undefined {
    const statement = this.prepare<unknown[], Value>(sql).pluck();
    return (...args) => statement.get(...args);
  }

  /** The first column of every row. */
  values<Args extends unknown[], Value>(sql: string): (...args: Args) => Value[] {
    const statement = this.prepare<unknown[], Value>(sql).pluck();
    return (...args) => statement.all(...args);
  }

  /** The same as `value`, with 0 for nothing. */
  number<Args extends unknown[]>(sql: string): (...args: Args) => number {
    const statement = this.prepare<unknown[], number | null>(sql).pluck();
    return (...args) => statement.get(...args) ?? 0;
  }

  exists<Args extends unknown[]>(sql: string): (...args: Args) => boolean {
    const statement = this.prepare(sql);
    return (...args) => statement.get(...args) !== undefined;
  }

  run<Args extends unknown[]>(sql: string): (...args: Args) => void {
    const statement = this.prepare(sql);
    return (...args) => void statement.run(...args);
  }

  /** The same as `run`, and says how many rows it changed. */
  changes<Args extends unknown[]>(sql: string): (...args: Args) => number {
    const statement = this.prepare(sql);
    return (...args) => statement.run(...args).changes;
  }
}
