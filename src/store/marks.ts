import { createHmac } from 'node:crypto';
import type { Connection } from './database.ts';

/** What has to outlive a person's deletion. Each is kept under a keyed hash of their id, and nothing else. */
export type Mark = 'barred' | 'no-challenges' | `rated-against:${number}`;

export interface MarkStore {
  count(server: string, userId: string, mark: Mark, now: number): number;
  /** A null expiry is for good. */
  add(server: string, userId: string, mark: Mark, expiresAt: number | null): void;
  remove(server: string, userId: string, mark: Mark): void;
  /** The servers in which the person has the mark. */
  serversWith(userId: string, mark: Mark): string[];
  deleteExpired(now: number): void;
}

export function markStore(db: Connection): MarkStore {
  const key = String(db.prepare("SELECT value FROM facts WHERE name = 'hash-key'").pluck().get());
  const hash = (userId: string, mark: Mark): Buffer =>
    createHmac('sha256', key).update(`${mark} ${userId}`).digest();
  const count = db
    .prepare<[Buffer, string, number], number>(
      'SELECT count(*) FROM marks WHERE hash = ? AND server = ? AND (expires_at IS NULL OR expires_at > ?)',
    )
    .pluck();
  const add = db.prepare('INSERT INTO marks (hash, server, expires_at) VALUES (?, ?, ?)');
  const remove = db.prepare('DELETE FROM marks WHERE hash = ? AND server = ?');
  const serversWith = db.prepare<[Buffer], string>('SELECT server FROM marks WHERE hash = ?').pluck();
  const deleteExpired = db.prepare('DELETE FROM marks WHERE expires_at <= ?');

  return {
    count: (server, userId, mark, now) => count.get(hash(userId, mark), server, now) ?? 0,
    add: (server, userId, mark, expiresAt) => void add.run(hash(userId, mark), server, expiresAt),
    remove: (server, userId, mark) => void remove.run(hash(userId, mark), server),
    serversWith: (userId, mark) => serversWith.all(hash(userId, mark)),
    deleteExpired: (now) => void deleteExpired.run(now),
  };
}
