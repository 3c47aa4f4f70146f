import type { Connection } from '../connection.ts';
import type { Subject } from '../subject.ts';

type Marks = Map<Subject, object | undefined>;

export type OutdatedStore = ReturnType<typeof outdatedStore>;

/** The subjects whose messages may not show their last change. Each write that shows in a message marks one. */
export function outdatedStore(db: Connection) {
  const mark = db.run(
    'INSERT OR IGNORE INTO outdated SELECT subject FROM messages WHERE subject = ? LIMIT 1',
  );
  /**
   * What has been marked since the publisher last looked, also if it has no message yet. With it may go
   * what was saved last, which a click need not read again if it is the very object that it holds.
   */
  let unnoticed: Marks = new Map();

  return {
    isUnnoticed: (subject: Subject): boolean => unnoticed.has(subject),
    takeUnnoticed(): Marks {
      const taken = unnoticed;
      // A map that is cleared keeps what it held until the next full garbage collection.
      unnoticed = new Map();
      return taken;
    },
    all: db.values<[], Subject>('SELECT subject FROM outdated'),
    mark(subject: Subject, saved?: object): void {
      mark(subject);
      unnoticed.set(subject, saved);
    },
    clear: db.run<[Subject]>('DELETE FROM outdated WHERE subject = ?'),
  };
}
