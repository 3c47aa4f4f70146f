import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApplicationIntegrationType } from 'discord-api-types/v10';
import { expect, test } from 'vitest';
import { openFormat1 } from '../support/format-1.ts';
import { openHost } from '../support/program.ts';

async function openClinic({ hasRun = true } = {}) {
  const host = await openHost();
  if (hasRun) {
    const bot = host.launch();
    await bot.printed('Took a backup');
    bot.child.kill('SIGTERM');
    await bot.exited;
  }
  async function doctor(env: Record<string, string> = {}) {
    const { code, stdout } = await host.launch({ DISCORD_TOKEN: host.discord.token, ...env }, ['doctor'])
      .exited;
    expect(stdout).not.toContain(host.discord.token);
    const named = (verdict: string) =>
      [...stdout.matchAll(new RegExp(`^${verdict} +([^:]+)`, 'gm'))].map(([, name]) => name);
    return {
      code,
      stdout,
      ok: named('ok'),
      notes: named('note'),
      problems: named('problem'),
      skipped: named('skipped'),
    };
  }
  const contents = () =>
    readdirSync(host.folder, { recursive: true, encoding: 'utf8' })
      .map((name) => join(host.folder, name))
      .map((path) => [path, statSync(path).isFile() && readFileSync(path, 'base64')]);
  return { ...host, doctor, contents };
}

test('a sound installation passes every check, and is left as it was', async () => {
  const { discord, doctor, contents } = await openClinic();
  const before = contents();
  const { code, ok, stdout } = await doctor();
  expect([code, ok.length, stdout.trim().split('\n').length]).toEqual([0, 11, 11]);
  expect([contents(), discord.identifies]).toEqual([before, 1]);
});

test('before the first start it finds no problem, makes no file and registers nothing', async () => {
  const { discord, doctor, contents } = await openClinic({ hasRun: false });
  expect(await doctor()).toMatchObject({ code: 0, notes: ['Database', 'Backup', 'Commands'] });
  expect([contents(), discord.commands(), discord.identifies]).toEqual([[], [], 0]);
});

test('it names what is wrong in the portal', async () => {
  const { discord, doctor } = await openClinic();
  discord.application.interactionsEndpointUrl = 'https://example.com/interactions';
  discord.application.installScopes = ['applications.commands'];
  discord.application.installTypes = [ApplicationIntegrationType.GuildInstall];
  expect(await doctor()).toMatchObject({
    code: 1,
    problems: ['Endpoint', 'Scopes', 'Commands'],
    notes: ['Install types'],
  });
  expect((await doctor({ DISCORD_GUILD_ID: '123456789012345678' })).stdout).toContain('not in server');
});

test('a failed check holds back only those that need it', async () => {
  const { doctor } = await openClinic();
  const portal = ['Endpoint', 'Install types', 'Scopes', 'Commands'];
  expect(await doctor({ LOG_LEVEL: 'loud' })).toMatchObject({ code: 1, problems: ['Settings'], skipped: [] });
  expect(await doctor({ DISCORD_TOKEN: '' })).toMatchObject({
    problems: ['Settings'],
    skipped: ['Token', ...portal],
  });
  expect(await doctor({ DISCORD_TOKEN: 'a.wrong.one' })).toMatchObject({
    problems: ['Token'],
    skipped: portal,
  });
});

test('it judges Discord by the API itself, and not by the cached /gateway or by one route', async () => {
  const { discord, doctor } = await openClinic({ hasRun: false });
  const heal = discord.inject({
    when: ({ path }) => ['/gateway', '/users/@me'].includes(path),
    times: Infinity,
    fail: { status: 429, retryAfter: 18_000 },
  });
  expect(await doctor()).toMatchObject({ code: 0 });
  heal();
  discord.inject({ when: ({ path }) => path !== '/gateway', times: Infinity, fail: { status: 503 } });
  expect(await doctor()).toMatchObject({ problems: ['Clock', 'Token'] });
});

test('it reports a 429 of hours, and does not wait for it', async () => {
  const { discord, doctor } = await openClinic({ hasRun: false });
  discord.inject({ when: () => true, times: Infinity, fail: { status: 429, retryAfter: 18_000 } });
  expect((await doctor()).stdout).toMatch(/^problem +Token: .*to wait 5 hours.*shared host/m);
});

test('it goes on without the SQLite binding', async () => {
  const { doctor } = await openClinic();
  expect(await doctor({ NODE_OPTIONS: '--no-addons' })).toMatchObject({
    code: 1,
    problems: ['SQLite'],
    skipped: ['Database', 'Backup'],
  });
});

test('it finds an old backup, a missing one and a damaged database', async () => {
  const { folder, doctor } = await openClinic();
  const [backups, database] = [join(folder, 'data', 'backups'), join(folder, 'data', 'throwdown.db')];
  const [name] = readdirSync(backups);
  renameSync(join(backups, name), join(backups, name.replace(/\d{4}/, '2020')));
  expect((await doctor()).stdout).toMatch(/^problem +Backup: The newest is \d+ h old/m);
  rmSync(backups, { recursive: true });
  expect((await doctor()).stdout).toMatch(/^problem +Backup: .* has none/m);
  writeFileSync(database, readFileSync(database).fill(7, 8192, 12_288));
  expect(await doctor()).toMatchObject({ problems: ['Database'], skipped: ['Backup'] });
});

test('it finds a wrong clock, and upgrades no database', async () => {
  const { harness } = await openFormat1({ started: false });
  // The clock is asked for without a token.
  harness.expectedRefusals = [0];
  harness.clock.time = Date.parse('2020-01-01');
  const before = readFileSync(harness.path);
  const { launch } = await openHost(harness.discord);
  const { stdout } = await launch({ DISCORD_TOKEN: harness.discord.token, DATABASE_PATH: harness.path }, [
    'doctor',
  ]).exited;
  expect(stdout).toMatch(/the next start will upgrade it[\s\S]*^problem +Clock: It is \d+ seconds ahead/m);
  expect(readFileSync(harness.path).equals(before)).toBe(true);
});

test('it finds a token of another application than the database’s', async () => {
  const [{ folder }, other] = [await openClinic(), await openClinic({ hasRun: false })];
  const { stdout } = await other.doctor({ DATABASE_PATH: join(folder, 'data', 'throwdown.db') });
  expect(stdout).toMatch(/^problem +Token: .*belongs to application/m);
});
