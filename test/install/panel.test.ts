import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package-path.ts';
import { openHost } from '../support/program.ts';
import { toyClone } from './toy-clone.ts';

const GUIDE = readFileSync(packagePath('docs/hosting.md'), 'utf8');

test.skipIf(process.platform === 'win32')(
  'the guide’s startup command installs and runs a fresh clone',
  () => {
    const { folder } = toyClone();
    const command = /^ *(.*\{\{AUTO_UPDATE\}\}.*)$/m.exec(GUIDE)?.[1].replace('{{AUTO_UPDATE}}', '0') ?? '';
    const env = { PATH: process.env.PATH, npm_execpath: join(folder, 'node_modules/npm/npm-cli.js') };
    const output = execFileSync('bash', ['-c', command], {
      cwd: folder,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
    expect(JSON.parse(output)).toEqual({ args: [], cwd: folder });
  },
);

test.skipIf(process.platform === 'win32')(
  'the bot prints the guide’s done-text, and stops on the panel’s ^C',
  async () => {
    const { done } = JSON.parse(/`(\{"done".*?\})`/.exec(GUIDE)?.[1] ?? '');
    const { child, printed, exited } = (await openHost()).launch();
    await printed(done);
    child.kill('SIGINT');
    expect((await exited).code).toBe(0);
  },
);
