import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { MINUTE } from '../../src/app/clock.ts';
import { expectPrivate, type Harness, startHarness } from '../support/harness.ts';

async function monitored(shards = 1) {
  const harness = await startHarness({ started: false, shards });
  await harness.start({ monitor: { host: '127.0.0.1', port: 0 } });
  const { port } = harness.logs.find(({ msg }) => msg.includes('/healthz')) as Harness['logs'][number] & {
    port: number;
  };
  const get = (path: string) => fetch(`http://127.0.0.1:${port}${path}`);
  const health = async () => (await get('/healthz')).status;
  return { harness, get, health };
}

test('with two shards, servers on both are played in, and health follows them', async () => {
  const { harness, get, health } = await monitored(2);
  const abroad = harness.ada.in(harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
  for (const member of [harness.ada, abroad])
    expect((await harness.playRounds(member, 'W')).text).toContain('1 won');
  expect(await (await get('/healthz')).json()).toEqual({
    healthy: true,
    shards: [true, true],
    database: true,
  });
  expect(await (await get('/metrics')).text()).toMatch(
    /^throwdown_interactions_total 4$[\s\S]*^throwdown_shards_up 2$/m,
  );
  expect((await get('/other')).status).toBe(404);

  harness.discord.gatewayDown = true;
  harness.discord.dropGateway();
  await vi.waitUntil(async () => (await health()) === 503, { timeout: 20_000 });
  harness.discord.gatewayDown = false;
  await vi.waitUntil(async () => (await health()) === 200, { timeout: 30_000 });
});

test('while another process holds the write lock, players are told, health fails, and play resumes by itself', async () => {
  const { harness, health } = await monitored();
  harness.expectsErrors = true;
  const { ada, ben } = harness;
  const board = await ada.press(await harness.round(await harness.duel(ada, ben), ada, ben), 'Rock');
  const other = new Database(harness.path);
  other.exec('BEGIN IMMEDIATE');
  expectPrivate(await ben.press(board, 'Paper'), ben, 'cannot save right now');
  expect(await ada.read('stats')).toContain('1 won');
  expect(await health()).toBe(503);
  await harness.pass(5 * MINUTE);
  other.close();
  await harness.pass(MINUTE);
  expect(await health()).toBe(200);
  expect((await ben.press(board, 'Paper')).text).toContain('Ada 1 – 1 Ben');
});
