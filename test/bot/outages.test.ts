import { expect, test, vi } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/app/clock.ts';
import { type Club, idOf, labels, openClub, UNCHECKED } from '../support/club.ts';
import { holdNextRequest } from '../support/hold.ts';

/** Ben is about to forfeit: he has 60 seconds. */
async function duelAwaitingBen(club: Club) {
  const { ada, ben } = club;
  return ada.press(await club.round(await club.duel(ada, ben), ada, ben), 'Rock');
}

async function passSeconds(club: Club, seconds: number) {
  for (let second = 0; second < seconds; second++) await club.pass(SECOND);
}

/** The clock has started again in full, and then does run out. */
async function expectFullClock(club: Club, board: { text: string }) {
  const deadline = () => Number(/<t:(\d+):R>/.exec(board.text)?.[1]) * SECOND;
  for (let waited = 0; waited < 40 && deadline() - club.clock.time !== MINUTE; waited++)
    await club.pass(SECOND);
  expect(deadline() - club.clock.time).toBe(MINUTE);
  await club.pass(MINUTE);
  expect(board.text).toContain('Ben ran out of time');
}

test.each([500, 429])('a minute of %i answers costs no forfeit and causes no flood', async (status) => {
  const club = await openClub();
  const board = await duelAwaitingBen(club);
  await club.pass(30 * SECOND);
  const requests = club.discord.requestCount;
  const heal = club.discord.inject({ when: () => true, times: Infinity, fail: { status, retryAfter: 1 } });
  await passSeconds(club, 60);
  expect(club.discord.requestCount - requests).toBeLessThan(8);
  heal();
  await expectFullClock(club, board);
});

test('a dropped gateway stops the clocks until it is back', async () => {
  const club = await openClub();
  const board = await duelAwaitingBen(club);
  club.discord.gatewayDown = true;
  club.discord.dropGateway();
  await vi.waitUntil(() => club.logs.some(({ msg }) => msg.includes('gateway')), { timeout: 20_000 });
  await passSeconds(club, 90);
  expect(labels(board)).toContain('Resign');
  club.discord.gatewayDown = false;
  await club.discord.connected();
  await club.ada.run('help');
  await expectFullClock(club, board);
});

test('a drawing that hangs holds its game’s clock until it is through', async () => {
  const club = await openClub();
  club.expectedRefusals = [10062];
  const board = await club.round(await club.duel(club.ada, club.ben), club.ada, club.ben);
  const release = holdNextRequest(club.discord);
  void club.discord.press(club.ada.person, board, 'Rock');
  await vi.waitUntil(() => club.discord.inFlight === 1, { timeout: 10_000 });
  club.clock.advance(2 * MINUTE);
  await vi.waitUntil(
    () => club.query('SELECT 1 FROM games WHERE coalesce(due_at, 1e15) > ?', club.clock.time).length > 0,
    { timeout: 10_000 },
  );
  release();
  await club.bot?.idle();
  await expectFullClock(club, board);
});

test('a press that is in flight at the deadline buys the silent player no time', async () => {
  const club = await openClub();
  const board = await duelAwaitingBen(club);
  await club.pass(59 * SECOND);
  const release = holdNextRequest(club.discord);
  void club.discord.press(club.ben.person, board, idOf(board, 'Rock').replace(':2:', ':1:'), UNCHECKED);
  await vi.waitUntil(() => club.discord.inFlight === 1, { timeout: 10_000 });
  club.clock.advance(SECOND);
  await vi.waitUntil(() => club.query('SELECT 1 FROM games WHERE ending IS NOT NULL').length > 0, {
    timeout: 10_000,
  });
  release();
  await club.bot?.idle();
  expect(board.text).toContain('Ben ran out of time');
});

test('one message that keeps failing is given up on, and stops nobody else’s clock', async () => {
  const club = await openClub();
  const { discord, cleo } = club;
  const board = await duelAwaitingBen(club);
  const broken = await club.duel(cleo, club.member('Dan'));
  discord.inject({
    when: ({ body }) => JSON.stringify(body ?? '').includes('Cleo'),
    times: Infinity,
    fail: { status: 500 },
  });
  void discord.press(cleo.person, broken, 'Rock');
  await vi.waitUntil(() => discord.requests.some(({ status }) => status === 500), { timeout: 10_000 });
  await club.bot?.idle();
  await passSeconds(club, 60);
  expect(board.text).toContain('Ben ran out of time');
  expect(club.query('SELECT 1 FROM games WHERE ending IS NULL')).toHaveLength(1);
  await passSeconds(club, 420);
  expect(
    club.query(
      "SELECT 1 FROM games WHERE ending IS NULL UNION ALL SELECT 1 FROM boards WHERE state != 'final'",
    ),
  ).toEqual([]);
});

test('a run of answers that come too late counts as an outage', async () => {
  const club = await openClub();
  const board = await duelAwaitingBen(club);
  await club.pass(50 * SECOND);
  club.discord.inject({ when: () => true, times: 3, fail: { status: 404, code: 10062 } });
  for (let miss = 0; miss < 3; miss++) await club.discord.run(club.cleo.person, club.channel, 'help');
  await club.bot?.idle();
  await expectFullClock(club, board);
});

test('a process that stood still gives the time back', async () => {
  const club = await openClub();
  const board = await duelAwaitingBen(club);
  club.clock.stall(HOUR);
  await club.bot?.idle();
  await expectFullClock(club, board);
});

test('a machine that slept gives the time back', async () => {
  const club = await openClub();
  const board = await duelAwaitingBen(club);
  club.clock.sleep(2 * HOUR);
  await club.pass(SECOND);
  await expectFullClock(club, board);
});

test('a game that cannot be read is set aside, and the others are settled', async () => {
  const club = await openClub();
  club.expectsErrors = true;
  await club.cleo.run('play', { open: true });
  club.query("UPDATE games SET rules = 'lost', due_at = 1");
  const board = await duelAwaitingBen(club);
  await passSeconds(club, 60);
  expect(board.text).toContain('Ben ran out of time');
  expect(club.logs.filter(({ level }) => level === 'error')).toHaveLength(1);
});
