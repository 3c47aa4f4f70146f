import type { Player } from '../../match/game.ts';
import type { Connection } from '../connection.ts';
import { playerStore } from './players.ts';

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

const SELECT = 'SELECT at, action, game, count, referee, player, other FROM rulings';

export function rulingStore(db: Connection) {
  const players = playerStore(db);
  const find = db.row<[number], Ruling<number>>(`${SELECT} WHERE id = ?`);
  const log = db.rows<[string, number, number], Ruling<number>>(
    `${SELECT} WHERE server = ? ORDER BY id DESC LIMIT ?, +?`,
  );
  const withPeople = ({ referee, player, other, ...ruling }: Ruling<number>): Ruling<Player> => ({
    ...ruling,
    referee: players.get(referee),
    player: players.get(player),
    other: other === null ? null : players.get(other),
  });

  return {
    /** People are given by their player ids. Returns the ruling's id. */
    record: db.number<[server: string, ruling: Ruling<number>]>(`
      INSERT INTO rulings (server, at, referee, action, player, other, game, count)
      VALUES (?, @at, @referee, @action, @player, @other, @game, @count) RETURNING id`),
    countDuel: db.run<[ruling: number]>('UPDATE rulings SET count = count + 1 WHERE id = ?'),
    get(id: number): Ruling<Player> {
      const ruling = find(id);
      if (!ruling) throw new Error(`Ruling ${id} is not stored.`);
      return withPeople(ruling);
    },
    /** Newest first. */
    log: (server: string, offset: number, limit: number): Ruling<Player>[] =>
      log(server, offset, limit).map(withPeople),
  };
}
