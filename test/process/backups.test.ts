import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { restore } from '../../src/store/file/backup.ts';
import { spaceForBackup } from '../../src/store/file/disk-space.ts';
import { startHarness } from '../support/harness.ts';
import { openHost } from '../support/program.ts';
import { scratchFolder } from '../support/scratch.ts';

async function backedUp(kept: number, folder = join(scratchFolder(), 'backups')) {
  const harness = await startHarness({ started: false });
  const settings = { backups: { folder, kept } };
  await harness.start(settings);
  const files = () => (existsSync(folder) ? readdirSync(folder).sort() : []);
  const days = () => files().map((file) => /^daily-2026-(\d\d-\d\d)/.exec(file)?.[1] ?? file);
  const failures = () => harness.logs.filter(({ level }) => level === 'error');
  return { harness, settings, folder, files, days, failures };
}

test('one is taken a day, however often the bot starts, and the newest are kept and can be restored', async () => {
  const { harness, settings, folder, files, days } = await backedUp(2);
  await harness.restart(23 * HOUR, settings);
  expect(days()).toEqual(['06-15']);
  await harness.pass(HOUR);
  await harness.playRounds(harness.ada, 'W');
  await harness.pass(DAY);
  expect(days()).toEqual(['06-16', '06-17']);
  await harness.playRounds(harness.ada, 'W');
  await harness.stop();
  await restore(harness.path, join(folder, files()[1]), harness.clock.time);
  await harness.start();
  expect(await harness.ada.read('stats')).toContain('1 won');
});

test('turned off, none is taken and the old ones go by their 30th day', async () => {
  const { harness, folder, days } = await backedUp(7);
  await harness.restart(29 * DAY, { backups: { folder, kept: 0 } });
  expect(days()).toEqual(['06-15']);
  await harness.pass(23 * HOUR);
  expect(days()).toEqual([]);
  expect(harness.logs).toContainEqual(expect.objectContaining({ msg: 'Deleted a backup.', reason: 'age' }));
});

test('a machine whose clock is a year ahead deletes none', async () => {
  const { harness, settings, days } = await backedUp(7);
  harness.clock.error = 365 * DAY;
  await harness.restart(DAY, settings);
  expect(days()).toEqual(['06-15', '06-16']);
});

test('in a shared folder, a bot deletes only its own, and what a kill left of one', async () => {
  const { harness, folder, files } = await backedUp(1);
  const [own] = files();
  await backedUp(1, folder);
  for (const name of [`${own}.keep`, `copy of ${own}`, 'throwdown-2020-01-01T00-00-00.000Z.db'])
    writeFileSync(join(folder, name), '');
  const others = files().filter((file) => file !== own);
  expect(others).toHaveLength(4);
  writeFileSync(join(folder, `${own}.7.throwdown-partial`), '');
  await harness.pass(HOUR);
  expect(files()).toHaveLength(5);
  await harness.pass(31 * DAY);
  expect(files()).toEqual([...others, own.replace('06-15T12', '07-16T13')].sort());
});

test('a full disk gives up the oldest if that makes room, and never the newest', async () => {
  const { harness, settings, days, failures } = await backedUp(7);
  harness.expectsErrors = true;
  await harness.pass(DAY);
  harness.freeSpace = 0;
  await harness.pass(DAY);
  expect(days()).toEqual(['06-15', '06-16']);
  expect(JSON.stringify(failures())).toMatch(/It needs 10\d MB free, and the disk has 0 MB/);
  await harness.stop();
  harness.freeSpace = (await spaceForBackup(harness.path)) - 1;
  await harness.start(settings);
  expect(days()).toEqual(['06-16', '06-17']);
});

test('a failure is logged once an hour, play goes on, and it mends by itself', async () => {
  const { harness, folder, days, failures } = await backedUp(7);
  harness.expectsErrors = true;
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  await harness.pass(DAY);
  for (let step = 0; step < 6; step++) await harness.pass(10 * MINUTE);
  expect(failures()).toHaveLength(2);
  expect((await harness.playRounds(harness.ada, 'W')).text).toContain('1 won');
  rmSync(folder);
  await harness.pass(HOUR);
  expect(days()).toEqual(['06-16']);
});

test('a copy that fails its check is not kept, and replaces no good one', async () => {
  const { harness, days, failures } = await backedUp(1);
  harness.expectsErrors = true;
  await harness.playRounds(harness.ada, 'W');
  const db = new Database(harness.path);
  db.exec('PRAGMA foreign_keys = OFF; UPDATE rounds SET game = 1').close();
  await harness.pass(DAY);
  expect(days()).toEqual(['06-15']);
  expect(JSON.stringify(failures())).toContain('is damaged');
});

test('a stop gives up the backup in hand, and leaves nothing of it', async () => {
  const { harness, days } = await backedUp(7);
  harness.clock.advance(DAY);
  await harness.stop();
  expect(days()).toEqual(['06-15']);
});

test('the metrics give the age of the newest, also after a restart', async () => {
  const { harness, settings } = await backedUp(7);
  await harness.restart(90 * SECOND, { ...settings, monitor: { host: '127.0.0.1', port: 0 } });
  const { port } = harness.logs.find(({ msg }) => msg.includes('/healthz')) as { port?: number };
  expect(await (await fetch(`http://127.0.0.1:${port}/metrics`)).text()).toMatch(
    /^throwdown_backup_age_seconds 90$/m,
  );
});

test('`backup FOLDER` adds a dated file, and `restore FOLDER` asks for one', async () => {
  const [harness, host] = [await startHarness(), await openHost()];
  const run = (...args: string[]) => host.launch({ DATABASE_PATH: harness.path }, args).exited;
  for (const target of ['mine/', 'mine']) expect((await run('backup', target)).code).toBe(0);
  const dated = expect.stringMatching(/^throwdown-.*Z\.db$/);
  expect(readdirSync(join(host.folder, 'mine'))).toEqual([dated, dated]);
  expect((await run('restore', 'mine')).stderr).toContain('is a folder');
});
