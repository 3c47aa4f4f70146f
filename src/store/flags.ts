import { createHmac } from 'node:crypto';
import type { Database } from 'better-sqlite3';

const EXPIRED_PER_STEP = 1000;

/** What has to outlive a person's deletion. Each is kept under a keyed hash of their id. */
export type Flag = 'barred' | 'no-challenges' | 'deleted-rated' | 'deleted-reader';

export interface StoredFlag {
  readonly server: string;
  readonly player: number | null;
  readonly expiresAt: number | null;
}

export function flagHash(key: unknown, userId: unknown, flag: unknown): Buffer {
  return createHmac('sha256', String(key)).update(`${flag} ${userId}`).digest();
}

export function flagStore(db: Database) {
  const key = db.prepare("SELECT value FROM installation WHERE name = 'hash-key'").pluck().get();
  const select = db.prepare<[Buffer, number], StoredFlag>(`
    SELECT server, player, expires_at AS expiresAt FROM hashed_flags
    WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)`);
  const add = db.prepare('INSERT INTO hashed_flags (hash, server, expires_at, player) VALUES (?, ?, ?, ?)');
  const remove = db.prepare('DELETE FROM hashed_flags WHERE hash = ? AND server = ?');
  const deleteExpired = db.prepare(
    `DELETE FROM hashed_flags WHERE expires_at <= ? LIMIT ${EXPIRED_PER_STEP}`,
  );
  const all = (userId: string, flag: Flag, now: number): StoredFlag[] =>
    select.all(flagHash(key, userId, flag), now);

  return {
    /** The person's flags of one kind that have not expired. */
    all,
    /** With a null server, in any. */
    has: (server: string | null, userId: string, flag: Flag, now: number): boolean =>
      all(userId, flag, now).some((found) => server === null || found.server === server),
    /** A null expiry is for good. */
    add: (server: string, userId: string, flag: Flag, expiresAt: number | null, player?: number): void =>
      void add.run(flagHash(key, userId, flag), server, expiresAt, player ?? null),
    remove: (server: string, userId: string, flag: Flag): void =>
      void remove.run(flagHash(key, userId, flag), server),
    /** Deletes some, and says how many. */
    deleteExpired: (now: number): number => deleteExpired.run(now).changes,
  };
}
