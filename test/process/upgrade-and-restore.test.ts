import { spawnSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, rmSync, statfsSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { checkDatabase } from '../../src/cli/doctor-storage.ts';
import { packagePath } from '../../src/package-path.ts';
import { backUp, restore } from '../../src/store/file/backup.ts';
import { openDatabase } from '../../src/store/file/database.ts';
import { scratchFolder } from '../support/scratch.ts';

const BEFORE_MIGRATION = expect.stringMatching(/^games\.db\.before-migration-.*Z$/);
const BEFORE_RESTORE = expect.stringMatching(/^games\.db\.before-restore-.*Z$/);

const compiled = (file: string) => pathToFileURL(packagePath(`dist/src/store/${file}.js`)).href;

/** Each makes the process kill itself at one point of its work. */
const MOMENTS = {
  'while it copies': "dieAt(fs, 'renameSync', () => true)",
  'while it migrates': "dieAt(Connection.prototype, 'pragma', (sql) => sql.startsWith('user_version ='))",
  'once it has committed': "dieAt(Connection.prototype, 'pragma', (sql) => sql === 'foreign_keys = ON')",
  'while it keeps the old database': "dieAt(fs, 'renameSync', (from) => from.includes('before-restore'))",
};

function oldDatabase() {
  const folder = scratchFolder();
  const path = join(folder, 'games.db');
  copyFileSync(packagePath('test/fixtures/format-2/throwdown.db'), path);
  const backup = join(scratchFolder(), 'backup.db');
  backUp(path, backup);
  const beside = () =>
    readdirSync(folder).filter((file) => file.startsWith('games.db.') && !file.endsWith('.lock'));

  function kill(work: 'upgrade' | 'restore', moment: keyof typeof MOMENTS) {
    const program = `
      import fs from 'node:fs';
      import { syncBuiltinESMExports } from 'node:module';
      import { Connection } from '${compiled('connection')}';
      import { restore } from '${compiled('file/backup')}';
      import { openDatabase, upgradeCopy } from '${compiled('file/database')}';
      function dieAt(owner, name, isNow) {
        const real = owner[name];
        owner[name] = function (...args) {
          if (isNow(...args)) process.kill(process.pid, 'SIGKILL');
          return real.apply(this, args);
        };
        syncBuiltinESMExports();
      }
      ${MOMENTS[moment]};
      const [work, path, backup] = process.argv.slice(1);
      if (work === 'upgrade') openDatabase(path);
      else await restore(path, backup, Date.now(), async (incoming) => upgradeCopy(incoming));`;
    const args = ['--input-type=module', '--eval', program, work, path, backup];
    const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect([status === 0, stderr]).toEqual([false, '']);
  }

  return {
    path,
    backup,
    beside,
    kill,
    upgrade: () => openDatabase(path).db.close(),
    /** The files that hold a whole database's worth. */
    copies: () => beside().filter((file) => statSync(join(folder, file)).size >= statSync(backup).size),
    inFolder: (file: string) => join(folder, file),
  };
}

describe('an upgrade', () => {
  test.each(['while it copies', 'while it migrates'] as const)(
    'that is killed %s, again and again, leaves one copy',
    (moment) => {
      const { kill, copies, upgrade, beside } = oldDatabase();
      for (const _ of [1, 2, 3]) {
        kill('upgrade', moment);
        expect(copies()).toHaveLength(1);
      }
      upgrade();
      expect(beside()).toEqual([BEFORE_MIGRATION]);
    },
  );

  test('that is killed once it has committed keeps its copy', () => {
    const { kill, upgrade, beside, inFolder } = oldDatabase();
    kill('upgrade', 'once it has committed');
    upgrade();
    expect(beside()).toEqual([BEFORE_MIGRATION]);
    const copy = new Database(inFolder(beside()[0]));
    expect(copy.pragma('user_version', { simple: true })).toBe(2);
    copy.close();
  });

  test.each(['finished', 'was killed once it had committed'])(
    'that %s keeps its copy, when the operator goes back to it and upgrades again',
    async (ending) => {
      const { path, kill, upgrade, copies, inFolder } = oldDatabase();
      if (ending === 'finished') upgrade();
      else kill('upgrade', 'once it has committed');
      const [first] = copies();
      await restore(path, inFolder(first), Date.now());
      for (const _ of [1, 2]) kill('upgrade', 'while it migrates');
      upgrade();
      expect(copies().filter((file) => file.includes('migration'))).toEqual([first, BEFORE_MIGRATION]);
    },
  );

  test('that was killed keeps its copy if the database has since been lost', () => {
    const { path, kill, upgrade, beside } = oldDatabase();
    kill('upgrade', 'while it migrates');
    for (const part of ['', '-wal', '-shm']) rmSync(path + part);
    upgrade();
    expect(beside()).toEqual([BEFORE_MIGRATION]);
  });
});

describe('a restore', () => {
  test.each(['while it copies', 'while it migrates', 'while it keeps the old database'] as const)(
    'that is killed %s, again and again, changes nothing and leaves no more each time',
    async (moment) => {
      const { path, backup, kill, beside } = oldDatabase();
      const earlier = await restore(path, backup, Date.now());
      const before = readFileSync(path, 'base64');
      const counts = [1, 2, 3].map(() => {
        kill('restore', moment);
        return beside().length;
      });
      expect(new Set(counts).size).toBe(1);
      expect(readFileSync(path, 'base64')).toBe(before);
      await restore(path, backup, Date.now());
      expect(beside()).toEqual([BEFORE_RESTORE, BEFORE_RESTORE]);
      expect(earlier).toContain(beside()[0]);
    },
  );

  test('that was killed is cleared away by the next start', () => {
    const { kill, upgrade, beside } = oldDatabase();
    kill('restore', 'while it keeps the old database');
    upgrade();
    expect(beside()).toEqual([BEFORE_MIGRATION]);
  });

  test('refuses a backup that has lost its last byte', async () => {
    const { path, backup } = oldDatabase();
    truncateSync(backup, statSync(backup).size - 1);
    await expect(restore(path, backup, Date.now())).rejects.toThrow('its end is missing');
  });

  test('that fails leaves nothing', async () => {
    const { path, backup, beside } = oldDatabase();
    await expect(restore(path, backup, Date.now(), () => Promise.reject(new Error('No.')))).rejects.toThrow(
      'No.',
    );
    expect(beside()).toEqual([]);
  });
});

// Windows would really fill the file.
test.skipIf(process.platform === 'win32')(
  'without room, both say how much they need, and write nothing',
  async () => {
    const { path, backup, upgrade, beside } = oldDatabase();
    const { bavail, bsize } = statfsSync(path);
    // A hole makes the file as large as what is free, and takes no space.
    truncateSync(path, bavail * bsize);
    const { mtimeMs } = statSync(path);
    const refusal = /games\.db needs [\d,]+ MB free, and its disk has [\d,]+ MB\./;
    expect(upgrade).toThrow(refusal);
    expect(() => checkDatabase(path)).toThrow(refusal);
    const stopBeforeCopyingIt = () => Promise.reject(new Error('It went ahead.'));
    await expect(restore(path, backup, Date.now(), stopBeforeCopyingIt)).rejects.toThrow(refusal);
    expect([statSync(path).mtimeMs, beside()]).toEqual([mtimeMs, []]);
  },
);
