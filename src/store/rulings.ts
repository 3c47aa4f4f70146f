import type { Connection } from './connection.ts';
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
  return {
    /** People are given by their player ids. Returns the ruling's id. */
    record: db.number<[server: string, ruling: Ruling<number>]>(`
      INSERT INTO rulings (server, at, referee, action, player, other, game, count)
      VALUES (?, @at, @referee, @action, @player, @other, @game, @count) RETURNING id`),
    countDuel: db.run<[ruling: number]>('UPDATE rulings SET count = count + 1 WHERE id = ?'),
    /** With people by their names. */
    find: db.row<[id: number], Ruling<string>>(`${SELECT} WHERE id = ?`),
    /** The same, newest first. */
    log: db.rows<[server: string, offset: number, limit: number], Ruling<string>>(
      `${SELECT} WHERE server = ? ORDER BY id DESC LIMIT ?, +?`,
    ),
  };
}
