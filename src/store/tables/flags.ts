import { createHmac } from 'node:crypto';
import type { Connection } from '../connection.ts';

const EXPIRED_PER_STEP = 1000;

/** What has to outlive a person's deletion. Each is kept under a keyed hash of their id. */
export type Flag = 'barred' | 'no-challenges' | 'deleted-rated' | 'deleted-reader' | 'deleted-daily';

export interface StoredFlag {
  readonly server: string;
  readonly player: number | null;
  readonly expiresAt: number | null;
}

export function flagHash(key: unknown, userId: unknown, flag: unknown): Buffer {
  return createHmac('sha256', String(key)).update(`${flag} ${userId}`).digest();
}

export function flagStore(db: Connection) {
  const key = db.value("SELECT value FROM installation WHERE name = 'hash-key'")();
  const select = db.rows<[Buffer, number], StoredFlag>(`
    SELECT server, player, expires_at AS expiresAt FROM hashed_flags
    WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)`);
  const add = db.run('INSERT INTO hashed_flags (hash, server, expires_at, player) VALUES (?, ?, ?, ?)');
  const remove = db.run('DELETE FROM hashed_flags WHERE hash = ? AND server = ?');
  const all = (userId: string, flag: Flag, now: number): StoredFlag[] =>
    select(flagHash(key, userId, flag), now);

  return {
    /** The person's flags of one kind that have not expired. */
    all,
    /** With a null server, in any. */
    has: (server: string | null, userId: string, flag: Flag, now: number): boolean =>
      all(userId, flag, now).some((found) => server === null || found.server === server),
    /** A null expiry is for good. */
    add: (server: string, userId: string, flag: Flag, expiresAt: number | null, player?: number): void =>
      add(flagHash(key, userId, flag), server, expiresAt, player ?? null),
    remove: (server: string, userId: string, flag: Flag): void => remove(flagHash(key, userId, flag), server),
    /** Deletes some, and says how many. */
    deleteExpired: db.changes<[now: number]>(
      `DELETE FROM hashed_flags WHERE expires_at <= ? LIMIT ${EXPIRED_PER_STEP}`,
    ),
  };
}
