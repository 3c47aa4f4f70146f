import type { Connection } from './database.ts';
import { nameOf } from './personal-text.ts';

export interface Ruling<Person> {
  readonly at: number;
  readonly referee: Person;
  readonly action: 'void' | 'void-pair' | 'void-title' | 'bar' | 'restore';
  readonly player: Person;
  readonly other: Person | null;
  /** For a title, its tournament. */
  readonly game: number | null;
  /** How many duels it has voided so far. */
  readonly count: number;
}

export interface RulingStore {
  /** People are given by their player ids. Returns the ruling's id. */
  record(server: string, ruling: Ruling<number>): number;
  addToCount(id: number, duels: number): void;
  /** With people by their names. */
  find(id: number): Ruling<string> | undefined;
  /** The same, newest first. */
  log(server: string, offset: number, limit: number): Ruling<string>[];
}

const SELECT = `
  SELECT at, action, game, count, ${nameOf('referee')} AS referee, ${nameOf('rulings.player')} AS player,
    iif(other, ${nameOf('other')}, NULL) AS other
  FROM rulings`;

export function rulingStore(db: Connection): RulingStore {
  const record = db.prepare(`
    INSERT INTO rulings (server, at, referee, action, player, other, game, count)
    VALUES (@server, @at, @referee, @action, @player, @other, @game, @count)`);
  const addToCount = db.prepare('UPDATE rulings SET count = count + ? WHERE id = ?');
  const find = db.prepare<[number], Ruling<string>>(`${SELECT} WHERE id = ?`);
  const log = db.prepare<[string, number, number], Ruling<string>>(
    `${SELECT} WHERE server = ? ORDER BY id DESC LIMIT +? OFFSET ?`,
  );

  return {
    record: (server, ruling) => Number(record.run({ server, ...ruling }).lastInsertRowid),
    addToCount: (id, duels) => void addToCount.run(duels, id),
    find: (id) => find.get(id),
    log: (server, offset, limit) => log.all(server, limit, offset),
  };
}
