import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { pattern } from '../support/catalogue.ts';
import { expectPrivate, type Harness, startHarness } from '../support/harness.ts';
import { scoreOn, statsOn, totalsOn } from '../support/reading.ts';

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

describe('with two shards', () => {
  test('servers on both are played in, and the metrics count them', async () => {
    const { harness, get } = await monitored(2);
    const abroad = harness.ada.in(harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
    for (const member of [harness.ada, abroad])
      expect(totalsOn(await harness.playRounds(member, 'W'))?.won).toBe(1);
    expect(await (await get('/metrics')).text()).toMatch(
      /^throwdown_interactions_total 4$[\s\S]*^throwdown_shards_up 2$/m,
    );
  });

  test('health follows the gateway', async () => {
    const { harness, get, health } = await monitored(2);
    expect(await (await get('/healthz')).json()).toEqual({
      healthy: true,
      shards: [true, true],
      database: true,
      outage: null,
    });
    harness.discord.gatewayDown = true;
    harness.discord.dropGateway();
    await vi.waitUntil(async () => (await health()) === 503, { timeout: 20_000 });
    harness.discord.gatewayDown = false;
    await vi.waitUntil(() => harness.bot?.status().shards.every(Boolean), { timeout: 30_000 });
    await harness.pass(SECOND);
    expect(await health()).toBe(200);
  });
});

test('health and the metrics show an outage of the API, while the gateway is up', async () => {
  const { harness, get, health } = await monitored();
  await harness.ada.run('play', { open: true });
  const heal = harness.discord.inject({ when: () => true, times: Infinity, fail: { status: 503 } });
  await harness.pass(10 * MINUTE);
  await harness.pass(MINUTE);
  expect(await health()).toBe(503);
  expect(await (await get('/healthz')).json()).toMatchObject({
    healthy: false,
    shards: [true],
    outage: { shards: [0], seconds: 60, causes: [expect.stringContaining('503')] },
  });
  expect(await (await get('/metrics')).text()).toMatch(
    /^throwdown_shards_in_outage 1$[\s\S]*^throwdown_outage_seconds 60$/m,
  );
  heal();
  await harness.pass(MINUTE);
  expect(await health()).toBe(200);
  expect(await (await get('/metrics')).text()).toMatch(/^throwdown_shards_in_outage 0$/m);
});

test('the monitor serves no other path', async () => {
  const { get } = await monitored();
  expect((await get('/other')).status).toBe(404);
});

describe('while another process holds the write lock', () => {
  async function bensThrowIsRefused() {
    const { harness, health } = await monitored();
    harness.expectsErrors = true;
    const { ada, ben } = harness;
    const board = await ada.press(await harness.timedDuel(ada, ben), 'throw.rock');
    const other = new Database(harness.path);
    onTestFinished(() => void other.close());
    other.exec('BEGIN IMMEDIATE');
    return { harness, health, other, answer: await ben.press(board, 'throw.paper') };
  }

  test('players are told, and can still read', async () => {
    const { harness, answer } = await bensThrowIsRefused();
    expectPrivate(answer, harness.ben, pattern('error.storage'));
    expect(statsOn(await harness.ada.run('stats')).people?.rounds.won).toBe(1);
  });

  test('health fails until it is lifted', async () => {
    const { harness, health, other } = await bensThrowIsRefused();
    expect(await health()).toBe(503);
    other.close();
    await harness.pass(MINUTE);
    expect(await health()).toBe(200);
  });

  test('nobody forfeits, and play resumes by itself', async () => {
    const { harness, other } = await bensThrowIsRefused();
    await harness.pass(5 * MINUTE);
    other.close();
    await harness.pass(MINUTE);
    await harness.pass(MINUTE);
    const [board] = harness.channel.messages();
    expect(scoreOn(await harness.ben.press(board, 'throw.paper'))?.wins).toEqual([1, 1]);
  });
});
