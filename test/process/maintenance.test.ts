import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { DAY } from '../../src/app/process/clock.ts';
import { openDatabase } from '../../src/store/file/database.ts';
import { idOf, startHarness, UNCHECKED } from '../support/harness.ts';
import { openHost } from '../support/program.ts';
import { roundsPlayedOn } from '../support/reading.ts';
import { scratchFolder } from '../support/scratch.ts';

/** A bot in this process, and the program's subcommands in others. */
async function openBoth() {
  const [harness, host] = [await startHarness(), await openHost()];
  const run = (...args: string[]) => host.launch({ DATABASE_PATH: harness.path }, args).exited;
  return { harness, run, backup: join(host.folder, 'backup.db') };
}

test('a backup taken during play restores every result shown before it, and the replaced database is kept', async () => {
  const { harness, run, backup } = await openBoth();
  const { ada, ben } = harness;
  await harness.beat(ada, ben);
  const board = await harness.playRounds(ada, 'WW');
  const stats = await ada.read('stats');
  let isDone = false;
  const backingUp = run('backup', backup).finally(() => {
    isDone = true;
  });
  while (!isDone) await harness.playRounds(harness.member('Busy'), 'WL');
  expect((await backingUp).code).toBe(0);
  const fromLostRound = idOf(await ada.press(board, 'throw.rock'), 'throw.rock');

  expect(await run('restore', backup)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Another Throwdown is running'),
  });
  await harness.stop();
  const kept = /kept for 30 days as (.*)\.$/m.exec((await run('restore', backup)).stdout)?.[1] ?? '';
  const old = new Database(kept);
  expect(old.prepare('SELECT max(number) FROM rounds').pluck().get()).toBe(3);
  old.close();
  await harness.start();
  expect(await ada.read('stats')).toBe(stats);
  expect(roundsPlayedOn(await ada.press(board, fromLostRound, UNCHECKED))).toBe(2);
  expect((await run('check')).code).toBe(0);
});

test('a backup overwrites only a backup, and a bad file restores nothing', async () => {
  const { harness, run, backup } = await openBoth();
  await harness.playRounds(harness.ada, 'W');
  for (const _ of [1, 2]) expect((await run('backup', backup)).code).toBe(0);
  expect((await run('backup', harness.path)).stderr).toContain('the database itself');
  await harness.stop();
  const before = readFileSync(harness.path, 'base64');

  writeFileSync(backup, readFileSync(backup).fill(7, 8192, 12_288));
  expect((await run('restore', backup)).stderr).toContain('is damaged');
  writeFileSync(backup, 'A letter to a friend. '.repeat(50));
  for (const command of ['restore', 'backup'])
    expect((await run(command, backup)).stderr).toContain('not a Throwdown database');
  expect((await run('restore', 'missing.db')).stderr).toContain('There is no Throwdown database');
  expect((await run('restore')).stderr).toContain('Usage: throwdown restore FILE');
  expect(readFileSync(harness.path, 'base64')).toBe(before);
});

test('check names each kind of sum that is wrong', async () => {
  const { harness, run } = await openBoth();
  await harness.beat(harness.ada, harness.ben);
  expect(await run('check')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Players counted: 2.'),
  });
  harness.query('UPDATE tallies SET won = won + 1 WHERE player = 1');
  harness.query('UPDATE standings SET best_streak = 9 WHERE player = 2');
  harness.query("UPDATE ratings SET rating = 2000 WHERE player = 1 AND period = 'all'");
  harness.query('UPDATE games SET draws = 1');
  expect(await run('check')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /its rounds.\n.*tallies of player 1[\s\S]*standings of player 2.*\n.*rating of player 1 \(all\)/,
    ),
  });
});

test('a second bot on the same file is refused before it logs in', async () => {
  const { discord, launch } = await openHost();
  await launch().ready();
  expect(await launch().exited).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^throwdown: Another Throwdown is running.*\n$/),
  });
  expect(discord.identifies).toBe(1);
});

test('a copy is taken before a migration, and a failed migration changes nothing', () => {
  const folder = scratchFolder();
  const path = join(folder, 'games.db');
  const first = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')";
  openDatabase(path, [first]).db.close();
  expect(() => openDatabase(path, [first, 'DELETE FROM notes; nonsense'])).toThrow('syntax error');
  const { db } = openDatabase(path, [first, 'ALTER TABLE notes ADD COLUMN more']);
  expect(db.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept', more: null }]);
  db.close();
  const copy = new Database(
    join(folder, readdirSync(folder).find((file) => file.includes('before-migration')) ?? ''),
  );
  expect(copy.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);
  copy.close();
});

test('copies that nobody asked for go after 30 days, and no other file does', async () => {
  const harness = await startHarness();
  const files = ['migration-2026-06-15T12-00-00.000Z', 'restore-2026-06-15T12-00-00.000Z', 'holiday'].map(
    (name) => `${harness.path}.before-${name}`,
  );
  for (const file of files) writeFileSync(file, '');
  const left = () => readdirSync(dirname(harness.path)).filter((file) => file.includes('before'));
  await harness.pass(29 * DAY);
  expect(left()).toHaveLength(3);
  await harness.pass(DAY);
  expect(left()).toEqual(['throwdown.db.before-holiday']);
});

test('a restore takes the log of a killed bot out of the way, and keeps it with the database that it belongs to', async () => {
  const { harness, run, backup } = await openBoth();
  await harness.playRounds(harness.ada, 'W');
  await run('backup', backup);
  await harness.playRounds(harness.ada, 'W');
  const killed = ['', '-wal'].map(
    (part) => [harness.path + part, readFileSync(harness.path + part)] as const,
  );
  await harness.stop();
  for (const [file, content] of killed) writeFileSync(file, content);
  const kept = /kept for 30 days as (.*)\.$/m.exec((await run('restore', backup)).stdout)?.[1] ?? '';
  expect(harness.query('SELECT 1 FROM rounds')).toHaveLength(1);
  await run('restore', kept);
  expect(harness.query('SELECT 1 FROM rounds')).toHaveLength(2);
});
