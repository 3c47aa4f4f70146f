import type { Player } from '../../match/game.ts';
import type { Person } from '../../match/person.ts';
import type { Connection } from '../connection.ts';
import { flagStore } from './flags.ts';
import { PERSONAL_TABLES, personalTextStore, personColumns } from './personal-text.ts';

const LEAVERS_CHECKED = 5;

export function playerStore(db: Connection) {
  const [flags, texts] = [flagStore(db), personalTextStore(db)];
  const ofUser = (columns: string, where: string): string =>
    PERSONAL_TABLES.map(
      (table) => `SELECT ${columns} FROM ${table} known CROSS JOIN players ON id = known.player
        WHERE known.kind = 'user-id' AND known.text = @userId AND ${where}`,
    ).join(' UNION ALL ');
  const select = db.row<[object], Player>(ofUser(`id, ${personColumns('id')}`, 'server = @server'));
  const everywhere = db.rows<[object], { id: number; server: string }>(ofUser('id, server', 'TRUE'));
  const byId = db.row<[object], Player>(`SELECT id, ${personColumns('id')} FROM players WHERE id = @id`);
  const toCheck = db.rows<[object], Player>(`
    SELECT id, ${personColumns('id')} FROM players WHERE checked_at <= @before AND id IN (
      SELECT value FROM json_each(@players) UNION ALL
      SELECT * FROM (SELECT id FROM players WHERE server = @server AND has_left ORDER BY checked_at LIMIT ${LEAVERS_CHECKED}))`);
  const isPresent = db.exists('SELECT 1 FROM players WHERE id = ? AND NOT is_erased');
  const setBarred = db.run('UPDATE players SET is_barred = ? WHERE id = ?');
  const insert = db.number('INSERT INTO players (server, is_barred) VALUES (?, ?) RETURNING id');
  const find = (server: string, userId: string): Player | undefined => select({ server, userId });

  function add(server: string, userId: string): number {
    const id = insert(server, Number(flags.has(server, userId, 'barred', 0)));
    texts.put(id, 'user-id', userId);
    return id;
  }

  return {
    find,
    /** One person's player in each server. */
    everywhere: (userId: string): { id: number; server: string }[] => everywhere({ userId }),
    /** Everyone, at once: not for a running bot. */
    userIds: db.values<[], string>(
      PERSONAL_TABLES.map((table) => `SELECT text FROM ${table} WHERE kind = 'user-id'`).join(' UNION '),
    ),
    isErased: (player: number): boolean => !isPresent(player),
    isBarred: db.exists<[player: number]>('SELECT 1 FROM players WHERE id = ? AND is_barred'),
    countBarred: db.number<[server: string]>(
      'SELECT count(*) FROM players INDEXED BY barred_players WHERE server = ? AND is_barred',
    ),
    barred: db.values<[server: string], number>(
      'SELECT id FROM players INDEXED BY barred_players WHERE server = ? AND is_barred',
    ),
    setBarred(server: string, { id, userId }: Player, isNowBarred: boolean): void {
      if (isNowBarred) flags.add(server, userId, 'barred', null);
      else flags.remove(server, userId, 'barred');
      setBarred(Number(isNowBarred), id);
    },
    /** Adds the player, or brings their stored names up to date. */
    enrol(server: string, { userId, name, username }: Person): Player {
      const known = find(server, userId);
      const id = known?.id ?? add(server, userId);
      if (known?.name !== name) texts.put(id, 'name', name);
      if (known?.username !== username) texts.put(id, 'username', username);
      return { id, userId, name, username };
    },
    get(id: number): Player {
      const player = byId({ id });
      if (!player) throw new Error(`Player ${id} is not stored.`);
      return player;
    },
    /** Of these players and a few who have left the server, those whom Discord was last asked about before that time. */
    toCheck: (server: string, players: readonly number[], before: number): Player[] =>
      toCheck({ server, players: JSON.stringify(players), before }),
    setChecked: db.run<[at: number, player: number]>('UPDATE players SET checked_at = ? WHERE id = ?'),
    /** When they last erased the reader's memory, or 0. */
    readerErasedAt: db.number<[player: number]>('SELECT reader_erased_at FROM players WHERE id = ?'),
    setReaderErased: db.run<[at: number, player: number]>(
      'UPDATE players SET reader_erased_at = ? WHERE id = ?',
    ),
    hasLeft: db.exists<[player: number]>('SELECT 1 FROM players WHERE id = ? AND has_left'),
    setLeft: db.run<[hasLeft: 0 | 1, player: number]>(
      'UPDATE players SET has_left = ? WHERE id = ? AND NOT is_erased',
    ),
  };
}
