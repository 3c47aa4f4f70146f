import type { Player } from '../match/game.ts';
import type { Connection } from './database.ts';
import { markStore } from './marks.ts';
import { nameOf, PERSONAL_TABLES, personalTextStore } from './personal-text.ts';

export interface PlayerStore {
  find(server: string, userId: string): Player | undefined;
  /** One person's player in each server. */
  everywhere(userId: string): { id: number; server: string }[];
  isErased(player: number): boolean;
  isBarred(player: number): boolean;
  countBarred(server: string): number;
  setBarred(server: string, player: Player, isBarred: boolean): void;
  /** Adds the player, or brings their stored name up to date. */
  enrol(server: string, userId: string, name: string): Player;
}

export function playerStore(db: Connection): PlayerStore {
  const [marks, texts] = [markStore(db), personalTextStore(db)];
  const ofUser = (columns: string, where: string): string =>
    PERSONAL_TABLES.map(
      (table) => `SELECT ${columns} FROM ${table} known CROSS JOIN players ON id = known.player
        WHERE known.kind = 'user-id' AND known.text = @userId AND ${where}`,
    ).join(' UNION ALL ');
  const select = db.prepare<[object], Player>(
    ofUser(`id, known.text AS userId, ${nameOf('id')} AS name`, 'server = @server'),
  );
  const everywhere = db.prepare<[object], { id: number; server: string }>(ofUser('id, server', 'TRUE'));
  const isPresent = db.prepare('SELECT 1 FROM players WHERE id = ? AND NOT is_erased');
  const isBarred = db.prepare('SELECT 1 FROM players WHERE id = ? AND is_barred');
  const countBarred = db
    .prepare<[string], number>(
      'SELECT count(*) FROM players INDEXED BY barred_players WHERE server = ? AND is_barred',
    )
    .pluck();
  const setBarred = db.prepare('UPDATE players SET is_barred = ? WHERE id = ?');
  const insert = db.prepare('INSERT INTO players (server, is_barred) VALUES (?, ?)');
  const find: PlayerStore['find'] = (server, userId) => select.get({ server, userId });

  function add(server: string, userId: string): number {
    const id = Number(insert.run(server, Number(marks.has(server, userId, 'barred', 0))).lastInsertRowid);
    texts.put(id, 'user-id', userId);
    return id;
  }

  return {
    find,
    everywhere: (userId) => everywhere.all({ userId }),
    isErased: (player) => isPresent.get(player) === undefined,
    isBarred: (player) => isBarred.get(player) !== undefined,
    countBarred: (server) => countBarred.get(server) ?? 0,
    setBarred(server, { id, userId }, isNowBarred) {
      if (isNowBarred) marks.add(server, userId, 'barred', null);
      else marks.remove(server, userId, 'barred');
      setBarred.run(Number(isNowBarred), id);
    },
    enrol(server, userId, name) {
      const known = find(server, userId);
      const id = known?.id ?? add(server, userId);
      if (known?.name !== name) texts.put(id, 'name', name);
      return { id, userId, name };
    },
  };
}
