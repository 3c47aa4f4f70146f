import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package-path.ts';
import { bindingProblem } from '../../src/store/file/binding.ts';
import { scratchFolder } from '../support/scratch.ts';

const DRIVER = 'node_modules/better-sqlite3';
const OPEN = `
  import { OperatorError } from './dist/src/operator-error.js';
  import { openDatabase } from './dist/src/store/file/database.js';
  try { openDatabase('games.db'); } catch (error) { if (error instanceof OperatorError) console.log(error.message); }`;

/** The compiled store and the real driver, as npm leaves them when it skips install scripts. */
function installWithoutBinding() {
  const folder = realpathSync(scratchFolder());
  const driver = [`${DRIVER}/package.json`, `${DRIVER}/lib`];
  const itsLoader = ['node_modules/bindings', 'node_modules/file-uri-to-path'];
  for (const path of ['package.json', 'dist/src', ...driver, ...itsLoader])
    cpSync(packagePath(path), join(folder, path), { recursive: true });
  const open = () =>
    spawnSync(process.execPath, ['--input-type=module', '--eval', OPEN], { cwd: folder, encoding: 'utf8' });
  return { folder, open };
}

test('a binding that loads is no problem', () => {
  expect(bindingProblem()).toBeNull();
});

test('opening a database names a missing binding and its cure, in one line', () => {
  const { folder, open } = installWithoutBinding();
  const { stdout } = open();
  expect(stdout).toMatch(/^SQLite's binding is missing, .*"npm rebuild better-sqlite3 .*\n$/);
  expect(stdout).toContain(` in ${folder} `);
});

test('a damaged binding gets the same cure', () => {
  const { folder, open } = installWithoutBinding();
  mkdirSync(join(folder, DRIVER, 'build'));
  writeFileSync(join(folder, DRIVER, 'build/better_sqlite3.node'), 'not a library');
  expect(open().stdout).toMatch(/^SQLite's binding does not load \(.*"npm rebuild better-sqlite3 .*\n$/);
});
