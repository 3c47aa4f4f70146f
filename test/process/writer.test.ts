import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../src/store/database.ts';
import { StorageFailure, Writer } from '../../src/store/writer.ts';
import { scratchFolder } from '../support/scratch.ts';

function open() {
  const { db } = openDatabase(join(scratchFolder(), 'notes.db'), ['CREATE TABLE notes (text TEXT UNIQUE)']);
  onTestFinished(() => void db.close());
  const writer = new Writer(db, () => true);
  const note = (...texts: string[]) =>
    writer.write(() => texts.map((text) => db.prepare('INSERT INTO notes VALUES (?)').run(text)));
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

test('writes that arrive together share a commit, and one that fails is undone alone', async () => {
  const { writer, note, outcomes, notes } = open();
  expect(await outcomes([note('a'), note('b', 'a'), note('c')])).toEqual([true, false, true]);
  expect([notes(), writer.commits]).toEqual([['a', 'c'], 1]);
});

test('a write that takes the whole transaction down still harms no other', async () => {
  const { db, note, outcomes, notes } = open();
  db.exec(
    "CREATE TRIGGER fatal AFTER INSERT ON notes WHEN new.text = 'b' BEGIN SELECT raise(ROLLBACK, 'no'); END",
  );
  expect(await outcomes([note('a'), note('b'), note('c')])).toEqual([true, false, true]);
  expect(notes()).toEqual(['a', 'c']);
});

test('a full database is a storage failure, until there is room again', async () => {
  const { db, writer, note, notes } = open();
  db.pragma('max_page_count = 1');
  await expect(note('x'.repeat(50_000))).rejects.toThrow(StorageFailure);
  expect(writer.isHealthy).toBe(false);
  db.pragma('max_page_count = 1000');
  await note('a');
  expect([notes(), writer.isHealthy]).toEqual([['a'], true]);
});
