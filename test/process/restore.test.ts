import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/app/process/clock.ts';
import { backUp } from '../../src/store/file/backup.ts';
import { openFormat1 } from '../support/format-1.ts';
import { type Harness, type Member, startHarness } from '../support/harness.ts';
import { openHost } from '../support/program.ts';
import { scratchFolder } from '../support/scratch.ts';

async function operate(harness: Harness) {
  const host = await openHost();
  const run = (...args: string[]) => host.launch({ DATABASE_PATH: harness.path }, args).exited;
  return {
    run,
    backup() {
      const file = join(scratchFolder(), 'backup.db');
      backUp(harness.path, file);
      return file;
    },
    /** Gives the count that was printed. */
    async restore(file: string) {
      await harness.stop();
      const { code, stdout, stderr } = await run('restore', file);
      expect([code, stderr]).toEqual([0, '']);
      return Number(/deleted again.*: (\d+)/.exec(stdout)?.[1]);
    },
    isInFile: ({ person }: Member) => readFileSync(harness.path).includes(person.id),
  };
}

test('a restore deletes again whoever has deleted their data since, and their opponents keep their results', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const { run, backup, restore, isInFile } = await operate(harness);
  await harness.beat(ada, ben);
  await harness.duel(ada, ben);
  await ben.in(harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' })).run('play');
  const file = backup();
  await ben.deleteData();
  expect(await restore(file)).toBe(1);
  expect([ada, ben].map(isInFile)).toEqual([true, false]);
  await harness.start();
  expect(await ada.read('leaderboard')).not.toContain('Ben');
  expect(await harness.beat(ada, ben)).toSay('rated-status.returned');
  expect((await run('check')).code).toBe(0);
});

test('two restores in a row bring nobody back who deleted, and delete nobody who was merely absent', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const { backup, restore, isInFile } = await operate(harness);
  const empty = backup();
  await harness.beat(ada, ben);
  const full = backup();
  await ben.deleteData();
  expect([await restore(empty), await restore(full), await restore(full)]).toEqual([0, 1, 1]);
  expect([ada, ben].map(isInFile)).toEqual([true, false]);
});

test('someone who came back keeps what a later backup holds, until they delete again', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const { backup, restore, isInFile } = await operate(harness);
  await harness.playRounds(ada, 'WW');
  const before = backup();
  await ada.deleteData();
  await harness.playRounds(ada, 'W');
  const after = backup();
  expect([await restore(before), await restore(after)]).toEqual([1, 0]);
  await harness.start();
  expect(await ada.read('stats')).toContain('1 won');
  await ada.deleteData();
  expect([await restore(after), isInFile(ada)]).toEqual([1, false]);
});

test('a deletion is forgotten after 30 days, and is not repeated in a backup that has outlived it', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const { backup, restore, isInFile } = await operate(harness);
  await harness.playRounds(ada, 'W');
  await ada.deleteData();
  const stale = backup();
  await harness.pass(30 * DAY - HOUR);
  expect(harness.query('SELECT 1 FROM deletions')).toHaveLength(1);
  await harness.pass(2 * HOUR);
  expect(harness.query('SELECT 1 FROM deletions')).toEqual([]);
  await harness.playRounds(ada, 'W');
  await harness.stop();
  const fresh = backup();
  await restore(stale);
  expect([await restore(fresh), isInFile(ada)]).toEqual([0, true]);
});

test('a backup in format 1 loses them too, and no further copy of it is left', async () => {
  const { harness, ada, ben } = await openFormat1({ started: false });
  const { run, restore, isInFile } = await operate(harness);
  // The first upgrade deletes a board that the backup still knows, and one game's channel is gone.
  harness.expectedRefusals = [10003, 10008];
  const file = join(scratchFolder(), 'format-1.db');
  copyFileSync(harness.path, file);
  await harness.start();
  await ben.deleteData();
  expect(await restore(file)).toBe(1);
  expect([ada, ben].map(isInFile)).toEqual([true, false]);
  expect(readdirSync(dirname(harness.path)).filter((name) => name.includes('restoring'))).toEqual([]);
  await harness.start();
  expect((await run('check')).code).toBe(0);
});

test('a deletion counts that was made on a new database, after the old one was lost', async () => {
  const harness = await startHarness();
  const { backup, restore } = await operate(harness);
  await harness.playRounds(harness.ada, 'W');
  const file = backup();
  await harness.stop();
  rmSync(harness.path);
  await harness.start();
  await harness.ada.deleteData();
  expect([await restore(file), await restore(file)]).toEqual([1, 1]);
});

test('over a database that cannot be read, the restore goes ahead and says who is back', async () => {
  const harness = await startHarness();
  const { run, backup } = await operate(harness);
  const file = backup();
  await harness.stop();
  writeFileSync(harness.path, 'Not a database. '.repeat(100));
  expect(await run('restore', file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('after this backup is back'),
  });
});
