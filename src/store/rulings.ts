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

const SELECT = `
  SELECT at, action, game, count, ${nameOf('referee')} AS referee, ${nameOf('rulings.player')} AS player,
    iif(other, ${nameOf('other')}, NULL) AS other
  FROM rulings`;

export function rulingStore(db: Connection) {
  const record = db.prepare(`
    INSERT INTO rulings (server, at, referee, action, player, other, game, count)
    VALUES (@server, @at, @referee, @action, @player, @other, @game, @count)`);
  const addToCount = db.prepare('UPDATE rulings SET count = count + ? WHERE id = ?');
  const find = db.prepare<[number], Ruling<string>>(`${SELECT} WHERE id = ?`);
  const log = db.prepare<[string, number, number], Ruling<string>>(
    `${SELECT} WHERE server = ? ORDER BY id DESC LIMIT +? OFFSET ?`,
  );

  return {
    /** People are given by their player ids. Returns the ruling's id. */
    record: (server: string, ruling: Ruling<number>): number =>
      Number(record.run({ server, ...ruling }).lastInsertRowid),
    addToCount: (id: number, duels: number): void => void addToCount.run(duels, id),
    /** With people by their names. */
    find: (id: number): Ruling<string> | undefined => find.get(id),
    /** The same, newest first. */
    log: (server: string, offset: number, limit: number): Ruling<string>[] => log.all(server, limit, offset),
  };
}
