import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { buttonKeys } from '../support/catalogue.ts';
import { duelAwaitingLeader, endings, passSeconds } from '../support/duels.ts';
import { type Harness, startHarness } from '../support/harness.ts';

const PROBES = ['/users/@me', '/applications/@me'];
const FIVE_HOURS = { status: 429, retryAfter: 5 * 3600 };

const strike = ({ discord }: Harness, paths: string[], fail: { status: number }) =>
  discord.inject({ when: ({ path }) => paths.includes(path), times: Infinity, fail });
const count429s = ({ discord }: Harness) => discord.requests.filter(({ status }) => status === 429).length;
const warnings = ({ logs }: Harness) => logs.filter(({ level }) => level === 'warn');

test.each(['/gateway', ...PROBES])('a 429 of hours on %s stops no clock, and is met once', async (route) => {
  const harness = await startHarness();
  strike(harness, [route], FIVE_HOURS);
  for (const _ of [1, 2, 3]) {
    await duelAwaitingLeader(harness);
    await harness.pass(MINUTE);
    expect(endings(harness)).not.toContain(null);
    await harness.pass(HOUR);
  }
  expect(count429s(harness)).toBeLessThanOrEqual(1);
  expect(warnings(harness)).toEqual([]);
});

test.each(PROBES)('a %s that keeps failing stops the clocks only for a moment', async (route) => {
  const harness = await startHarness();
  strike(harness, [route], { status: 500 });
  await duelAwaitingLeader(harness);
  await passSeconds(harness, 125);
  expect(endings(harness)).toEqual(['forfeit']);
});

describe('with a 429 of hours on every route that the bot probes', () => {
  test('the clocks run while other requests work', async () => {
    const harness = await startHarness();
    await duelAwaitingLeader(harness);
    strike(harness, PROBES, FIVE_HOURS);
    await harness.pass(MINUTE - SECOND);
    await harness.cleo.run('help');
    await harness.pass(SECOND);
    expect(endings(harness)).toEqual(['forfeit']);
  });

  test('and no other sign of life, it asks rarely, and notices an early end', async () => {
    const harness = await startHarness();
    await duelAwaitingLeader(harness);
    const heal = strike(harness, PROBES, FIVE_HOURS);
    for (let step = 0; step < 120; step++) await harness.pass(30 * SECOND);
    expect(endings(harness)).toEqual([null]);
    expect(count429s(harness)).toBeLessThanOrEqual(12);
    heal();
    await harness.pass(10 * MINUTE);
    expect(harness.bot?.status().outage).toBeNull();
  });
});

test('a challenge outlasts an outage in which only the cached /gateway answers', async () => {
  const harness = await startHarness();
  const challenge = await harness.ada.run('play', { open: true });
  const heal = harness.discord.inject({
    when: ({ path }) => path !== '/gateway',
    times: Infinity,
    fail: { status: 503 },
  });
  for (let minute = 0; minute < 15; minute++) await harness.pass(MINUTE);
  expect(endings(harness)).toEqual([null]);
  heal();
  await harness.pass(MINUTE);
  expect(buttonKeys(challenge)).toContain('throw.rock');
});

test('an outage is logged once as it begins and once as it ends, with its cause, and a stop is none', async () => {
  const harness = await startHarness();
  await duelAwaitingLeader(harness);
  const heal = harness.discord.inject({ when: () => true, times: Infinity, fail: { status: 502 } });
  await passSeconds(harness, 200);
  heal();
  await passSeconds(harness, 40);
  await harness.stop();
  const cause = expect.stringContaining('502');
  expect(warnings(harness)).toMatchObject([
    { msg: expect.stringContaining('An outage has begun'), shards: [0], cause },
    { msg: 'An outage is over.', shards: [0], causes: [cause] },
  ]);
});

test.each([
  { status: 200, headers: { age: '3600' } },
  { status: 429, headers: {} },
])('the clock is not set from the old date of a stored $status', async ({ status, headers }) => {
  const harness = await startHarness({ started: false });
  const api = new URL(harness.discord.apiUrl);
  let isStale = false;
  const cache = createServer((request, response) => {
    const date = new Date(harness.clock.time - HOUR).toUTCString();
    const { method, url = '' } = request;
    if (isStale && /\/(gateway|@me)$/.test(url)) response.writeHead(status, { ...headers, date }).end('{}');
    else
      request.pipe(
        forward(api.origin + url, { method, headers: request.headers }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
        ),
      );
  }).listen(0, '127.0.0.1');
  onTestFinished(() => cache.close().closeAllConnections());
  await once(cache, 'listening');
  await harness.start({ apiUrl: `http://127.0.0.1:${(cache.address() as AddressInfo).port}${api.pathname}` });
  await duelAwaitingLeader(harness);
  isStale = true;
  await harness.pass(MINUTE);
  expect(warnings(harness).filter(({ msg }) => msg.includes('clock is wrong'))).toEqual([]);
});
