import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { buttonKeys } from '../support/catalogue.ts';
import { type Harness, startHarness } from '../support/harness.ts';

function takeWriteLock(harness: Harness) {
  harness.expectsErrors = true;
  const other = new Database(harness.path).exec('BEGIN IMMEDIATE');
  return () => other.close();
}

test('a throw that was made in time, and lost to a lock, is no forfeit', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const board = await ada.press(await harness.timedDuel(ada, ben), 'throw.rock');
  await harness.pass(59 * SECOND);
  const unlock = takeWriteLock(harness);
  const heard = harness.bot?.status().interactions ?? 0;
  const pressing = harness.discord.press(ben.person, board, 'Paper');
  await vi.waitUntil(() => harness.bot?.status().interactions !== heard, { timeout: 10_000, interval: 200 });
  harness.clock.advance(SECOND);
  await pressing;
  unlock();
  await harness.bot?.idle();
  await harness.pass(SECOND);
  expect(buttonKeys(board)).toContain('button.resign');
});

test('a solo game whose day ends while nothing can be saved gets that time back', async () => {
  const harness = await startHarness();
  const board = await harness.ada.press(await harness.ada.run('best-of', { n: 5 }), 'throw.rock');
  await harness.pass(DAY - MINUTE);
  const unlock = takeWriteLock(harness);
  expect(await harness.ada.press(board, 'throw.rock')).toSay('error.storage');
  await harness.pass(2 * MINUTE);
  unlock();
  for (let sweep = 0; sweep < 2; sweep++) await harness.pass(5 * SECOND);
  expect(buttonKeys(board)).toContain('button.resign');
});

test.each([
  { retryAfter: 0.01, statuses: [429, 204] },
  { retryAfter: 3, statuses: [429] },
])('an answer that must wait $retryAfter s is sent again only if it can still count', async (wait) => {
  const harness = await startHarness();
  const before = harness.discord.requests.length;
  harness.discord.inject({ when: () => true, fail: { status: 429, retryAfter: wait.retryAfter } });
  void harness.discord.run(harness.ada.person, harness.channel, 'help');
  await vi.waitUntil(() => harness.discord.requests.length > before, { timeout: 10_000 });
  await harness.bot?.idle();
  expect(harness.discord.requests.slice(before).map(({ status }) => status)).toEqual(wait.statuses);
});
