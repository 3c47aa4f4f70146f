import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/package-path.ts';
import { startHarness } from '../support/harness.ts';
import { openHost } from '../support/program.ts';
import { scratchFolder } from '../support/scratch.ts';

const canRefuseLocks = process.platform === 'linux' && spawnSync('cc', ['--version']).status === 0;

async function withShare() {
  const [host, share] = [await openHost(), realpathSync(scratchFolder())];
  const library = join(host.folder, 'refuse-locks.so');
  execFileSync('cc', ['-shared', '-fPIC', '-o', library, packagePath('test/process/refuse-locks.c')]);
  const env = { LD_PRELOAD: library, REFUSE_LOCKS_IN: share };
  const run = (database: string, ...args: string[]) =>
    host.launch({ ...env, DATABASE_PATH: database }, args).exited;
  return { host, share, env, run };
}

describe.runIf(canRefuseLocks)('a share that refuses locks', () => {
  test('takes the daily backup, but not the database', async () => {
    const { host, share, env, run } = await withShare();
    await host
      .launch({ ...env, DISCORD_TOKEN: host.discord.token, BACKUP_DIR: share })
      .printed('Took a backup.');
    const files = readdirSync(share);
    expect(files).toEqual([expect.stringMatching(/^daily-.*\.db$/)]);
    expect((await run(join(share, files[0]), 'check')).stderr).toContain('Cannot use the database');
  });

  test('takes a backup under any name, replaces it with a later one, and gives that back', async () => {
    const [harness, { share, run }] = [await startHarness(), await withShare()];
    const name = 'día #1?mode=ro&100%25.db';
    for (const _ of [1, 2]) {
      await harness.playRounds(harness.ada, 'W');
      expect(await run(harness.path, 'backup', join(share, name))).toMatchObject({ code: 0 });
    }
    await harness.playRounds(harness.ada, 'W');
    await harness.stop();
    expect(await run(harness.path, 'restore', join(share, name))).toMatchObject({ code: 0 });
    expect(readdirSync(share)).toEqual([name]);
    await harness.start();
    expect(await harness.ada.read('stats')).toContain('2 won');
  });

  test('gives back a plain copy of a stopped database, and keeps a file that is no backup', async () => {
    const [harness, { share, run }] = [await startHarness(), await withShare()];
    const [copy, letter] = [join(share, 'copy.db'), join(share, 'letter.db')];
    await harness.stop();
    copyFileSync(harness.path, copy);
    for (const command of ['restore', 'backup'])
      expect(await run(harness.path, command, copy)).toMatchObject({ code: 0 });
    writeFileSync(letter, 'Dear friend, '.repeat(100));
    expect((await run(harness.path, 'backup', letter)).stderr).toContain('not a Throwdown database');
    expect(readFileSync(letter, 'utf8')).toBe('Dear friend, '.repeat(100));
  });
});
