import type { Connection } from './database.ts';

export interface PendingReplay {
  readonly server: string;
  readonly fromOrder: number;
}

export interface PendingRecount {
  /** Changes when the player is queued again, so that a count begun earlier does not clear the request. */
  readonly id: number;
  readonly player: number;
}

export interface RepairStore {
  queueReplay(server: string, fromOrder: number): void;
  nextReplay(): PendingReplay | undefined;
  /** Null ends the replay. */
  moveReplay(server: string, fromOrder: number | null): void;
  queueRecount(player: number): void;
  nextRecount(): PendingRecount | undefined;
  finishRecount(id: number): void;
}

export function repairStore(db: Connection): RepairStore {
  const queueReplay = db.prepare(`
    INSERT INTO pending_replays VALUES (?, ?)
    ON CONFLICT DO UPDATE SET from_order = min(from_order, excluded.from_order)`);
  const nextReplay = db.prepare<[], PendingReplay>(
    'SELECT server, from_order AS fromOrder FROM pending_replays',
  );
  const dropReplay = db.prepare('DELETE FROM pending_replays WHERE server = ?');
  const queueRecount = db.prepare('REPLACE INTO pending_recounts (player) VALUES (?)');
  const nextRecount = db.prepare<[], PendingRecount>('SELECT id, player FROM pending_recounts ORDER BY id');
  const finishRecount = db.prepare('DELETE FROM pending_recounts WHERE id = ?');

  return {
    queueReplay: (server, fromOrder) => void queueReplay.run(server, fromOrder),
    nextReplay: () => nextReplay.get(),
    moveReplay(server, fromOrder) {
      dropReplay.run(server);
      if (fromOrder !== null) queueReplay.run(server, fromOrder);
    },
    queueRecount: (player) => void queueRecount.run(player),
    nextRecount: () => nextRecount.get(),
    finishRecount: (id) => void finishRecount.run(id),
  };
}
