import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package-path.ts';
import { Environment } from '../../src/settings.ts';
import { scratchFolder } from '../support/scratch.ts';

function read(file: string | Buffer, variables = {}) {
  const folder = scratchFolder();
  writeFileSync(join(folder, '.env'), file);
  return new Environment(variables, folder).settings();
}

test('the example file with a token added gives the defaults', () => {
  expect(read(readFileSync(packagePath('.env.example')), { DISCORD_TOKEN: 'abc' })).toEqual({
    token: 'abc',
    databasePath: expect.stringMatching(/data.throwdown\.db$/),
    logLevel: 'info',
  });
});

test('the environment wins over the file, unless its value is empty', () => {
  expect(read('DISCORD_TOKEN=file', { DISCORD_TOKEN: 'shell' }).token).toBe('shell');
  expect(read('DISCORD_TOKEN=file', { DISCORD_TOKEN: ' ' }).token).toBe('file');
});

test('a UTF-16 file is named, with the remedy', () => {
  expect(() => read(Buffer.from('\ufeffDISCORD_TOKEN=abc', 'utf16le'))).toThrow(/\.env.*UTF-8/);
});

test.each(['LOG_LEVEL=loud', 'DISCORD_GUILD_ID=my server', 'DISCORD_API_URL=localhost:80'])(
  '%s is refused by name',
  (line) => {
    const [name, value] = line.split('=');
    expect(() => read(`DISCORD_TOKEN=abc\n${line}`)).toThrow(new RegExp(`${name} must be .*"${value}"`));
  },
);
