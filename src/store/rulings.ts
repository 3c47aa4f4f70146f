import type { Connection } from './database.ts';

export interface Ruling<Person> {
  readonly at: number;
  readonly referee: Person;
  readonly action: 'void' | 'void-pair' | 'bar' | 'restore';
  readonly player: Person;
  readonly other: Person | null;
  readonly game: number | null;
  readonly count: number;
}

export interface RulingStore {
  /** People are given by their player ids. */
  record(server: string, ruling: Ruling<number>): void;
  /** Newest first, with people by their names. */
  log(server: string, offset: number, limit: number): Ruling<string>[];
}

export function rulingStore(db: Connection): RulingStore {
  const record = db.prepare(`
    INSERT INTO rulings (server, at, referee, action, player, other, game, count)
    VALUES (@server, @at, @referee, @action, @player, @other, @game, @count)`);
  const nameOf = (column: string): string => `(SELECT name FROM players WHERE id = ${column}) AS ${column}`;
  const log = db.prepare<[string, number, number], Ruling<string>>(`
    SELECT at, action, game, count, ${nameOf('referee')}, ${nameOf('player')}, ${nameOf('other')}
    FROM rulings WHERE server = ? ORDER BY id DESC LIMIT +? OFFSET ?`);

  return {
    record: (server, ruling) => void record.run({ server, ...ruling }),
    log: (server, offset, limit) => log.all(server, limit, offset),
  };
}
