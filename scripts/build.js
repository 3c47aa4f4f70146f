import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';

/** Each purpose needs the projects before it too. */
const PROJECTS = { bot: '.', demo: 'src/sandbox/page/browser', bench: 'bench', all: 'tools' };
const INPUTS = [
  'bench',
  'commands',
  'locales',
  'scripts',
  'src',
  'tools',
  'package-lock.json',
  'tsconfig.json',
];
const STAMP = 'dist/.built-from';

/**
 * @param {string} path
 * @returns {string[]} The files at or under the path, hidden ones aside.
 */
function filesAt(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => !name.startsWith('.'))
    .sort()
    .flatMap((name) => filesAt(join(path, name)));
}

/**
 * @param {string[]} paths
 * @returns {string}
 */
function fingerprint(paths) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesAt)) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

/**
 * Swaps files in one by one, so that a bot or a test running from dist/ never finds one missing or half written.
 * @param {string} staging
 * @returns {void}
 */
function moveIntoDist(staging) {
  const leftovers = new Set(filesAt('dist'));
  for (const file of filesAt(staging)) {
    const target = join('dist', file.slice(staging.length));
    mkdirSync(dirname(target), { recursive: true });
    renameSync(file, target);
    leftovers.delete(target);
  }
  for (const file of leftovers) rmSync(file, { force: true });
}

/**
 * Compiles what a purpose needs into dist/, unless that is there and nothing has changed since.
 * @param {string} purpose
 * @returns {void}
 */
export function build(purpose = 'all') {
  const purposes = Object.keys(PROJECTS);
  const needed = purposes.indexOf(purpose) + 1;
  if (needed === 0)
    throw new Error(`Nothing is built for "${purpose}". Name one of: ${purposes.join(', ')}.`);
  const source = fingerprint(INPUTS);
  const stamp = () => `${source} ${fingerprint(['dist'])}`;
  const [built, builtFrom] = existsSync(STAMP) ? readFileSync(STAMP, 'utf8').split('\n') : [];
  if (Number(built) >= needed && builtFrom === stamp()) return;

  console.error('Compiling.');
  mkdirSync('dist', { recursive: true });
  const staging = mkdtempSync(join('dist', '.staging-'));
  try {
    for (const project of Object.values(PROJECTS).slice(0, needed)) {
      const tsc = ['node_modules/typescript/bin/tsc', '--project', project, '--outDir', staging];
      execFileSync(process.execPath, tsc, { stdio: ['ignore', 2, 2] });
    }
    chmodSync(join(staging, 'src/main.js'), 0o755);
    moveIntoDist(staging);
    writeFileSync(STAMP, `${needed}\n${stamp()}`);
  } finally {
    rmSync(staging, { recursive: true });
  }
}
