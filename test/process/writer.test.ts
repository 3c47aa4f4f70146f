import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/file/database.ts';
import { StorageFailure, Writer } from '../../src/store/writer.ts';
import { scratchFolder } from '../support/scratch.ts';

function open(isRepeatable = false) {
  const { db } = openDatabase(join(scratchFolder(), 'notes.db'), ['CREATE TABLE notes (text TEXT UNIQUE)']);
  onTestFinished(() => void db.close());
  const writer = new Writer(db, () => true);
  const note = (...texts: string[]) =>
    writer.write(
      () => texts.map((text) => db.prepare('INSERT INTO notes VALUES (?)').run(text)),
      isRepeatable,
    );
  const outcomes = async (writes: Promise<unknown>[]) =>
    (await Promise.allSettled(writes)).map(({ status }) => status === 'fulfilled');
  return {
    db,
    writer,
    note,
    outcomes,
    notes: () => db.prepare('SELECT text FROM notes ORDER BY rowid').pluck().all(),
  };
}

test.each([false, true])(
  'writes share a commit, and one that fails is undone alone (repeatable: %s)',
  async (isRepeatable) => {
    const { writer, note, outcomes, notes } = open(isRepeatable);
    expect(await outcomes([note('a'), note('b', 'a'), note('c')])).toEqual([true, false, true]);
    expect([notes(), writer.commits]).toEqual([['a', 'c'], 1]);
  },
);

test.each([false, true])(
  'a write that takes the whole transaction down harms no other (repeatable: %s)',
  async (isRepeatable) => {
    const { db, note, outcomes, notes } = open(isRepeatable);
    db.exec(
      "CREATE TRIGGER fatal AFTER INSERT ON notes WHEN new.text = 'b' BEGIN SELECT raise(ROLLBACK, 'no'); END",
    );
    expect(await outcomes([note('a'), note('b'), note('c')])).toEqual([true, false, true]);
    expect(notes()).toEqual(['a', 'c']);
  },
);

test('a full database is a storage failure, until there is room again', async () => {
  const { db, writer, note, notes } = open();
  db.pragma('max_page_count = 1');
  await expect(note('x'.repeat(50_000))).rejects.toThrow(StorageFailure);
  expect(writer.isHealthy).toBe(false);
  db.pragma('max_page_count = 1000');
  await note('a');
  expect([notes(), writer.isHealthy]).toEqual([['a'], true]);
});
