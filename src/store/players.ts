import type { Player } from '../match/game.ts';
import type { Connection } from './database.ts';

export interface PlayerStore {
  find(server: string, userId: string): Player | undefined;
  /** One person's player in each server. */
  everywhere(userId: string): { id: number; server: string }[];
  isErased(player: number): boolean;
  /** Adds the player, or brings their stored name up to date. */
  enrol(server: string, userId: string, name: string): Player;
}

export function playerStore(db: Connection): PlayerStore {
  const find = db.prepare<[string, string], Player>(
    'SELECT id, user_id AS userId, name FROM players WHERE server = ? AND user_id = ?',
  );
  const everywhere = db.prepare<[string], { id: number; server: string }>(
    'SELECT id, server FROM players WHERE user_id = ?',
  );
  const isErased = db.prepare('SELECT 1 FROM players WHERE id = ? AND is_erased');
  const insert = db.prepare('INSERT INTO players (server, user_id, name) VALUES (?, ?, ?)');
  const rename = db.prepare('UPDATE players SET name = ? WHERE id = ?');

  return {
    find: (server, userId) => find.get(server, userId),
    everywhere: (userId) => everywhere.all(userId),
    isErased: (player) => isErased.get(player) !== undefined,
    enrol(server, userId, name) {
      const known = find.get(server, userId);
      if (known && known.name !== name) rename.run(name, known.id);
      return { id: known?.id ?? Number(insert.run(server, userId, name).lastInsertRowid), userId, name };
    },
  };
}
