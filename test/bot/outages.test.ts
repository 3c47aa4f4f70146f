import { expect, test, vi } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/app/clock.ts';
import { type Harness, idOf, labels, startHarness, UNCHECKED } from '../support/harness.ts';
import { holdNextRequest } from '../support/hold.ts';

/** Ben is about to forfeit: he has 60 seconds. */
async function duelAwaitingBen(harness: Harness) {
  const { ada, ben } = harness;
  return ada.press(await harness.round(await harness.duel(ada, ben), ada, ben), 'Rock');
}

async function passSeconds(harness: Harness, seconds: number) {
  for (let second = 0; second < seconds; second++) await harness.pass(SECOND);
}

/** The clock has started again in full, and then does run out. */
async function expectFullClock(harness: Harness, board: { text: string }) {
  const deadline = () => Number(/<t:(\d+):R>/.exec(board.text)?.[1]) * SECOND;
  for (let waited = 0; waited < 40 && deadline() - harness.clock.time !== MINUTE; waited++)
    await harness.pass(SECOND);
  expect(deadline() - harness.clock.time).toBe(MINUTE);
  await harness.pass(MINUTE);
  expect(board.text).toContain('Ben ran out of time');
}

test.each([500, 429])('a minute of %i answers costs no forfeit and causes no flood', async (status) => {
  const harness = await startHarness();
  const board = await duelAwaitingBen(harness);
  await harness.pass(30 * SECOND);
  const requests = harness.discord.requestCount;
  const heal = harness.discord.inject({ when: () => true, times: Infinity, fail: { status, retryAfter: 1 } });
  await passSeconds(harness, 60);
  expect(harness.discord.requestCount - requests).toBeLessThan(8);
  heal();
  await expectFullClock(harness, board);
});

test('a dropped gateway stops the clocks until it is back', async () => {
  const harness = await startHarness();
  const board = await duelAwaitingBen(harness);
  harness.discord.gatewayDown = true;
  harness.discord.dropGateway();
  await vi.waitUntil(() => harness.logs.some(({ msg }) => msg.includes('gateway')), { timeout: 20_000 });
  await passSeconds(harness, 90);
  expect(labels(board)).toContain('Resign');
  harness.discord.gatewayDown = false;
  await harness.discord.connected();
  await harness.ada.run('help');
  await expectFullClock(harness, board);
});

test('a drawing that hangs holds its game’s clock until it is through', async () => {
  const harness = await startHarness();
  harness.expectedRefusals = [10062];
  const board = await harness.round(await harness.duel(harness.ada, harness.ben), harness.ada, harness.ben);
  const release = holdNextRequest(harness.discord);
  void harness.discord.press(harness.ada.person, board, 'Rock');
  await vi.waitUntil(() => harness.discord.inFlight === 1, { timeout: 10_000 });
  harness.clock.advance(2 * MINUTE);
  await vi.waitUntil(
    () =>
      harness.query('SELECT 1 FROM games WHERE coalesce(due_at, 1e15) > ?', harness.clock.time).length > 0,
    { timeout: 10_000 },
  );
  release();
  await harness.bot?.idle();
  await expectFullClock(harness, board);
});

test('a press that is in flight at the deadline buys the silent player no time', async () => {
  const harness = await startHarness();
  const board = await duelAwaitingBen(harness);
  await harness.pass(59 * SECOND);
  const release = holdNextRequest(harness.discord);
  void harness.discord.press(harness.ben.person, board, idOf(board, 'Rock').replace(':2:', ':1:'), UNCHECKED);
  await vi.waitUntil(() => harness.discord.inFlight === 1, { timeout: 10_000 });
  harness.clock.advance(SECOND);
  await vi.waitUntil(() => harness.query('SELECT 1 FROM games WHERE ending IS NOT NULL').length > 0, {
    timeout: 10_000,
  });
  release();
  await harness.bot?.idle();
  expect(board.text).toContain('Ben ran out of time');
});

test('one message that keeps failing is given up on, and stops nobody else’s clock', async () => {
  const harness = await startHarness();
  const { discord, cleo } = harness;
  const board = await duelAwaitingBen(harness);
  const broken = await harness.duel(cleo, harness.member('Dan'));
  discord.inject({
    when: ({ body }) => JSON.stringify(body ?? '').includes('Cleo'),
    times: Infinity,
    fail: { status: 500 },
  });
  void discord.press(cleo.person, broken, 'Rock');
  await vi.waitUntil(() => discord.requests.some(({ status }) => status === 500), { timeout: 10_000 });
  await harness.bot?.idle();
  await passSeconds(harness, 60);
  expect(board.text).toContain('Ben ran out of time');
  expect(harness.query('SELECT 1 FROM games WHERE ending IS NULL')).toHaveLength(1);
  await passSeconds(harness, 420);
  expect(
    harness.query(
      "SELECT 1 FROM games WHERE ending IS NULL UNION ALL SELECT 1 FROM boards WHERE state != 'final'",
    ),
  ).toEqual([]);
});

test('a run of answers that come too late counts as an outage', async () => {
  const harness = await startHarness();
  const board = await duelAwaitingBen(harness);
  await harness.pass(50 * SECOND);
  harness.discord.inject({ when: () => true, times: 3, fail: { status: 404, code: 10062 } });
  for (let miss = 0; miss < 3; miss++)
    await harness.discord.run(harness.cleo.person, harness.channel, 'help');
  await harness.bot?.idle();
  await expectFullClock(harness, board);
});

test('a process that stood still gives the time back', async () => {
  const harness = await startHarness();
  const board = await duelAwaitingBen(harness);
  harness.clock.stall(HOUR);
  await harness.bot?.idle();
  await expectFullClock(harness, board);
});

test('a machine that slept gives the time back', async () => {
  const harness = await startHarness();
  const board = await duelAwaitingBen(harness);
  harness.clock.sleep(2 * HOUR);
  await harness.pass(SECOND);
  await expectFullClock(harness, board);
});

test('a game that cannot be read is set aside, and the others are settled', async () => {
  const harness = await startHarness();
  harness.expectsErrors = true;
  await harness.cleo.run('play', { open: true });
  harness.query("UPDATE games SET rules = 'lost', due_at = 1");
  const board = await duelAwaitingBen(harness);
  await passSeconds(harness, 60);
  expect(board.text).toContain('Ben ran out of time');
  expect(harness.logs.filter(({ level }) => level === 'error')).toHaveLength(1);
});
