import type { Connection } from './database.ts';
import type { DuelSpan } from './duels.ts';

export interface PendingVoid extends DuelSpan {
  readonly server: string;
  readonly ruling: number;
}

export interface PendingRecount {
  /** Changes when the player is queued again, so that a count begun earlier does not clear the request. */
  readonly id: number;
  readonly player: number;
}

type VoidRow = Omit<PendingVoid, 'players'> & { player_0: number; player_1: number };

/** What a referee's voids have left to do, by server. */
export function repairStore(db: Connection) {
  const servers = db
    .prepare<[], string>(`
      SELECT server FROM pending_voids UNION SELECT server FROM pending_replays
      UNION SELECT +server FROM pending_recounts CROSS JOIN players ON players.id = player`)
    .pluck();
  const queueVoid = db.prepare('INSERT INTO pending_voids VALUES (?, ?, ?, ?, ?, ?)');
  const nextVoid = db.prepare<[string], VoidRow>('SELECT * FROM pending_voids WHERE server = ?');
  const finishVoid = db.prepare(
    'DELETE FROM pending_voids WHERE server = ? AND ruling = ? AND player_0 = ? AND player_1 = ?',
  );
  const queueRecount = db.prepare('REPLACE INTO pending_recounts (player) VALUES (?)');
  const nextRecount = db.prepare<[string], PendingRecount>(`
    SELECT pending_recounts.id, player FROM pending_recounts CROSS JOIN players ON players.id = player
    WHERE server = ? ORDER BY pending_recounts.id`);
  const finishRecount = db.prepare('DELETE FROM pending_recounts WHERE id = ?');
  const queueReplay = db.prepare(`
    INSERT INTO pending_replays VALUES (?, ?)
    ON CONFLICT DO UPDATE SET from_order = min(from_order, excluded.from_order)`);
  const nextReplay = db
    .prepare<[string], number>('SELECT from_order FROM pending_replays WHERE server = ?')
    .pluck();
  const dropReplay = db.prepare('DELETE FROM pending_replays WHERE server = ?');

  return {
    servers: (): string[] => servers.all(),
    queueVoid: ({ server, ruling, players, since, until }: PendingVoid): void =>
      void queueVoid.run(server, ruling, ...players, since, until),
    nextVoid(server: string): PendingVoid | undefined {
      const row = nextVoid.get(server);
      return row && { ...row, players: [row.player_0, row.player_1] };
    },
    finishVoid: ({ server, ruling, players }: PendingVoid): void =>
      void finishVoid.run(server, ruling, ...players),
    queueRecount: (player: number): void => void queueRecount.run(player),
    nextRecount: (server: string): PendingRecount | undefined => nextRecount.get(server),
    finishRecount: (id: number): void => void finishRecount.run(id),
    queueReplay: (server: string, fromOrder: number): void => void queueReplay.run(server, fromOrder),
    /** Where the server's ratings have to be replayed from. */
    nextReplay: (server: string): number | undefined => nextReplay.get(server),
    /** Null ends the replay. */
    moveReplay(server: string, fromOrder: number | null): void {
      dropReplay.run(server);
      if (fromOrder !== null) queueReplay.run(server, fromOrder);
    },
  };
}
