import type { Player } from '../match/game.ts';
import type { Connection } from './database.ts';

export interface PlayerStore {
  find(server: string, userId: string): Player | undefined;
  /** Adds the player, or brings their stored name up to date. */
  enrol(server: string, userId: string, name: string): Player;
}

export function playerStore(db: Connection): PlayerStore {
  const find = db.prepare<[string, string], Player>(
    'SELECT id, user_id AS userId, name FROM players WHERE server = ? AND user_id = ?',
  );
  const insert = db.prepare('INSERT INTO players (server, user_id, name) VALUES (?, ?, ?)');
  const rename = db.prepare('UPDATE players SET name = ? WHERE id = ?');

  return {
    find: (server, userId) => find.get(server, userId),
    enrol(server, userId, name) {
      const known = find.get(server, userId);
      if (known && known.name !== name) rename.run(name, known.id);
      return { id: known?.id ?? Number(insert.run(server, userId, name).lastInsertRowid), userId, name };
    },
  };
}
