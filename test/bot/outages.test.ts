import { expect, test, vi } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/app/clock.ts';
import { type Club, labels, openClub } from '../support/club.ts';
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

test('an answer that hangs stops the clocks until it is through', async () => {
  const club = await openClub();
  club.expectedRefusals = [10062];
  const board = await duelAwaitingBen(club);
  const release = holdNextRequest(club.discord);
  void club.discord.run(club.cleo.person, club.channel, 'help');
  await vi.waitUntil(() => club.discord.inFlight === 1, { timeout: 10_000 });
  club.clock.advance(2 * MINUTE);
  release();
  await club.bot?.idle();
  await expectFullClock(club, board);
});

test('a process that stood still gives the time back', async () => {
  const club = await openClub();
  const board = await duelAwaitingBen(club);
  club.clock.stalled += HOUR;
  await club.pass(HOUR);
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
