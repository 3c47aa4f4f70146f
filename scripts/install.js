import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

/** npm's record of what it put in node_modules, written once an install has succeeded. */
const INSTALLED = 'node_modules/.package-lock.json';

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  return JSON.parse(readFileSync(lockFile, 'utf8')).packages;
}

/** @returns {boolean} */
function matchesLockFile() {
  if (!existsSync(INSTALLED)) return false;
  const installed = packagesIn(INSTALLED);
  return Object.entries(packagesIn('package-lock.json'))
    .filter(([path]) => path !== '')
    .every(([path, { version, optional }]) =>
      installed[path] ? installed[path].version === version : optional,
    );
}

/**
 * Installs the locked packages, unless they are all there.
 * @returns {void}
 */
export function install() {
  if (!matchesLockFile()) {
    const npm = process.env.npm_execpath;
    if (!npm) throw new Error('Packages are missing. Run this through npm: npm run build');
    console.error('Installing packages. This can take a few minutes if SQLite has to be compiled.');
    // An outer `npm install --global` or `npm pack --dry-run` hands its flags down through the environment.
    const flags = ['--include=dev', '--global=false', '--dry-run=false', `--prefix=${process.cwd()}`];
    execFileSync(process.execPath, [npm, 'ci', ...flags], { stdio: ['ignore', 2, 2] });
  }
  // `npm start` uses `exec`, or the shell would swallow SIGTERM. cmd.exe has no such word, so it gets one.
  if (process.platform === 'win32') writeFileSync('node_modules/.bin/exec.cmd', '@%*\r\n');
}
