import { createHmac } from 'node:crypto';
import type { Database } from 'better-sqlite3';

const EXPIRED_PER_STEP = 1000;

/** What has to outlive a person's deletion. Each is kept under a keyed hash of their id. */
export type Mark = 'barred' | 'no-challenges' | 'deleted-rated' | 'deleted-reader';

export interface MarkStore {
  /** With a null server, in any. */
  has(server: string | null, userId: string, mark: Mark, now: number): boolean;
  /** A null expiry is for good. */
  add(server: string, userId: string, mark: Mark, expiresAt: number | null, player?: number): void;
  remove(server: string, userId: string, mark: Mark): void;
  /** The person's marks of one kind that have not expired. */
  all(
    userId: string,
    mark: Mark,
    now: number,
  ): { server: string; player: number | null; expiresAt: number | null }[];
  /** Deletes some, and says how many. */
  deleteExpired(now: number): number;
}

export function markHash(key: unknown, userId: unknown, mark: unknown): Buffer {
  return createHmac('sha256', String(key)).update(`${mark} ${userId}`).digest();
}

export function markStore(db: Database): MarkStore {
  const key = db.prepare("SELECT value FROM facts WHERE name = 'hash-key'").pluck().get();
  const select = db.prepare<[Buffer, number], ReturnType<MarkStore['all']>[number]>(`
    SELECT server, player, expires_at AS expiresAt FROM marks
    WHERE hash = ? AND (expires_at IS NULL OR expires_at > ?)`);
  const add = db.prepare('INSERT INTO marks (hash, server, expires_at, player) VALUES (?, ?, ?, ?)');
  const remove = db.prepare('DELETE FROM marks WHERE hash = ? AND server = ?');
  const deleteExpired = db.prepare(`DELETE FROM marks WHERE expires_at <= ? LIMIT ${EXPIRED_PER_STEP}`);
  const all: MarkStore['all'] = (userId, mark, now) => select.all(markHash(key, userId, mark), now);

  return {
    all,
    has: (server, userId, mark, now) =>
      all(userId, mark, now).some((found) => server === null || found.server === server),
    add: (server, userId, mark, expiresAt, player) =>
      void add.run(markHash(key, userId, mark), server, expiresAt, player ?? null),
    remove: (server, userId, mark) => void remove.run(markHash(key, userId, mark), server),
    deleteExpired: (now) => deleteExpired.run(now).changes,
  };
}
