import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/app/clock.ts';
import { type Club, expectPrivate, labels, openClub } from '../support/club.ts';

function takeWriteLock(club: Club) {
  club.expectsErrors = true;
  const other = new Database(club.path).exec('BEGIN IMMEDIATE');
  return () => other.close();
}

test('a throw that was made in time, and lost to a lock, is no forfeit', async () => {
  const club = await openClub();
  const { ada, ben } = club;
  const board = await ada.press(await club.round(await club.duel(ada, ben), ada, ben), 'Rock');
  await club.pass(59 * SECOND);
  const unlock = takeWriteLock(club);
  const heard = club.bot?.status().interactions ?? 0;
  const pressing = club.discord.press(ben.person, board, 'Paper');
  await vi.waitUntil(() => club.bot?.status().interactions !== heard, { timeout: 10_000, interval: 200 });
  club.clock.advance(SECOND);
  await pressing;
  unlock();
  await club.bot?.idle();
  await club.pass(SECOND);
  expect(labels(board)).toContain('Resign');
});

test('a solo game whose day ends while nothing can be saved gets a new one', async () => {
  const club = await openClub();
  const board = await club.ada.press(await club.ada.run('best-of', { n: 5 }), 'Rock');
  await club.pass(DAY - MINUTE);
  const unlock = takeWriteLock(club);
  expectPrivate(await club.ada.press(board, 'Rock'), club.ada, 'cannot save right now');
  await club.pass(2 * MINUTE);
  unlock();
  for (let sweep = 0; sweep < 2; sweep++) await club.pass(5 * SECOND);
  expect(labels(board)).toContain('Resign');
});

test.each([
  { retryAfter: 0.01, statuses: [429, 204] },
  { retryAfter: 3, statuses: [429] },
])('an answer that must wait $retryAfter s is sent again only if it can still count', async (wait) => {
  const club = await openClub();
  const before = club.discord.requests.length;
  club.discord.inject({ when: () => true, fail: { status: 429, retryAfter: wait.retryAfter } });
  void club.discord.run(club.ada.person, club.channel, 'help');
  await vi.waitUntil(() => club.discord.requests.length > before, { timeout: 10_000 });
  await club.bot?.idle();
  expect(club.discord.requests.slice(before).map(({ status }) => status)).toEqual(wait.statuses);
});
