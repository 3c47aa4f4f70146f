import type { Connection } from './connection.ts';
import type { Subject } from './subject.ts';

export type OutdatedStore = ReturnType<typeof outdatedStore>;

/** The subjects whose messages may not show their last change. Each write that shows in a message marks one. */
export function outdatedStore(db: Connection) {
  const mark = db.run(
    'INSERT OR IGNORE INTO outdated SELECT subject FROM messages WHERE subject = ? LIMIT 1',
  );
  /** What has been marked since the publisher last looked. It includes subjects that have no message yet. */
  const unnoticed = new Set<Subject>();

  return {
    unnoticed,
    all: db.values<[], Subject>('SELECT subject FROM outdated'),
    mark(subject: Subject): void {
      mark(subject);
      unnoticed.add(subject);
    },
    clear: db.run<[Subject]>('DELETE FROM outdated WHERE subject = ?'),
  };
}
