import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/store/file/database.ts';
import { scratchFolder } from '../support/scratch.ts';

test('a new database is durable, and is new only once', () => {
  const path = join(scratchFolder(), 'deep', 'games.db');
  for (const expected of [true, false]) {
    const { db, isNew } = openDatabase(path);
    expect([
      isNew,
      db.pragma('journal_mode', { simple: true }),
      db.pragma('synchronous', { simple: true }),
    ]).toEqual([expected, 'wal', 2]);
    db.close();
  }
});

test.each([
  [
    'a newer version',
    /newer Throwdown/,
    (path: string) => openDatabase(path).db.exec('PRAGMA user_version = 99').close(),
  ],
  [
    'another program',
    /not a Throwdown/,
    (path: string) => new Database(path).exec('CREATE TABLE notes (text)').close(),
  ],
  ['a text editor', /not a Throwdown/, (path: string) => writeFileSync(path, 'Dear diary, '.repeat(100))],
])('a file from %s is refused untouched', (_, reason, make) => {
  const folder = scratchFolder();
  const path = join(folder, 'games.db');
  make(path);
  const snapshot = () =>
    readdirSync(folder).map((file) => [file, readFileSync(join(folder, file)).toString('base64')]);
  const before = snapshot();
  expect(() => openDatabase(path)).toThrow(reason);
  expect(snapshot()).toEqual(before);
});
