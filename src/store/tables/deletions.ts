import type { Connection } from '../connection.ts';
import { flagHash } from './flags.ts';
import { installationStore } from './installation.ts';

const EXPIRED_PER_STEP = 1000;

/** Who deleted their data, and when. It can be read after the database has been closed. */
export interface DeletionList {
  readonly key: string | undefined;
  readonly entries: readonly { readonly hash: Buffer; readonly at: number }[];
  timeOf(userId: string): number | undefined;
}

/** Each person's last deletion, under a keyed hash of their id, for a restore to repeat. */
export function deletionStore(db: Connection) {
  const key = installationStore(db).get('hash-key');
  const hashOf = (userId: string): Buffer => flagHash(key, userId, 'deleted');
  const get = db.value<[Buffer], number>('SELECT at FROM deletions WHERE hash = ?');
  const put = db.run<[Buffer, number]>('REPLACE INTO deletions (hash, at) VALUES (?, ?)');
  const all = db.rows<[], { hash: Buffer; at: number }>('SELECT hash, at FROM deletions');
  const timeOf = (userId: string): number | undefined => get(hashOf(userId));

  return {
    timeOf,
    /** Always later than their last, so that a backup from between two can be told from one after both. */
    note: (userId: string, now: number): void =>
      put(hashOf(userId), Math.max(now, (timeOf(userId) ?? 0) + 1)),
    set: (userId: string, at: number): void => put(hashOf(userId), at),
    list(): DeletionList {
      const entries = all();
      const times = new Map(entries.map(({ hash, at }) => [hash.toString('hex'), at]));
      return { key, entries, timeOf: (userId) => times.get(hashOf(userId).toString('hex')) };
    },
    /** Takes over another database's list. Hashes that were made with another key would match nobody. */
    takeOver(other: DeletionList): void {
      if (other.key !== key) return;
      for (const { hash, at } of other.entries) put(hash, Math.max(at, get(hash) ?? 0));
    },
    /** Deletes some, and says how many. */
    dropUpTo: db.changes<[time: number]>(`DELETE FROM deletions WHERE at <= ? LIMIT ${EXPIRED_PER_STEP}`),
  };
}
