import type { Connection } from './database.ts';
import type { Subject } from './subject.ts';

export type OutdatedStore = ReturnType<typeof outdatedStore>;

/** The subjects whose messages may not show their last change. Each write that shows in a message marks one. */
export function outdatedStore(db: Connection) {
  const mark = db.prepare(
    'INSERT OR IGNORE INTO outdated SELECT subject FROM messages WHERE subject = ? LIMIT 1',
  );
  const clear = db.prepare('DELETE FROM outdated WHERE subject = ?');
  const all = db.prepare<[], Subject>('SELECT subject FROM outdated').pluck();
  /** What has been marked since the publisher last looked. It includes subjects that have no message yet. */
  const unnoticed = new Set<Subject>();

  return {
    unnoticed,
    all: (): Subject[] => all.all(),
    mark(subject: Subject): void {
      mark.run(subject);
      unnoticed.add(subject);
    },
    clear: (subject: Subject): void => void clear.run(subject),
  };
}
