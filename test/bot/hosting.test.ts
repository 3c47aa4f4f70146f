import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { MINUTE } from '../../src/app/clock.ts';
import { type Club, expectPrivate, openClub } from '../support/club.ts';

async function monitored(shards = 1) {
  const club = await openClub({ started: false, shards });
  await club.start({ monitor: { host: '127.0.0.1', port: 0 } });
  const { port } = club.logs.find(({ msg }) => msg.includes('/healthz')) as Club['logs'][number] & {
    port: number;
  };
  const get = (path: string) => fetch(`http://127.0.0.1:${port}${path}`);
  const health = async () => (await get('/healthz')).status;
  return { club, get, health };
}

test('with two shards, servers on both are played in, and health follows them', async () => {
  const { club, get, health } = await monitored(2);
  const abroad = club.ada.in(club.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
  for (const member of [club.ada, abroad])
    expect((await club.playRounds(member, 'W')).text).toContain('1 won');
  expect(await (await get('/healthz')).json()).toEqual({
    healthy: true,
    shards: [true, true],
    database: true,
  });
  expect(await (await get('/metrics')).text()).toMatch(
    /^throwdown_interactions_total 4$[\s\S]*^throwdown_shards_up 2$/m,
  );
  expect((await get('/other')).status).toBe(404);

  club.discord.gatewayDown = true;
  club.discord.dropGateway();
  await vi.waitUntil(async () => (await health()) === 503, { timeout: 20_000 });
  club.discord.gatewayDown = false;
  await vi.waitUntil(async () => (await health()) === 200, { timeout: 30_000 });
});

test('while another process holds the write lock, players are told, health fails, and play resumes by itself', async () => {
  const { club, health } = await monitored();
  club.expectsErrors = true;
  const { ada, ben } = club;
  const board = await ada.press(await club.round(await club.duel(ada, ben), ada, ben), 'Rock');
  const other = new Database(club.path);
  other.exec('BEGIN IMMEDIATE');
  expectPrivate(await ben.press(board, 'Paper'), ben, 'cannot save right now');
  expect(await ada.read('stats')).toContain('1 won');
  expect(await health()).toBe(503);
  await club.pass(5 * MINUTE);
  other.close();
  await club.pass(MINUTE);
  expect(await health()).toBe(200);
  expect((await ben.press(board, 'Paper')).text).toContain('Ada 1 – 1 Ben');
});
