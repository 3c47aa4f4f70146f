import { expect, test } from 'vitest';
import { SECOND } from '../../src/app/clock.ts';
import { expectPrivate, idOf, startHarness, UNCHECKED } from '../support/harness.ts';

test('a bad option gets a private sentence that names it, and starts nothing', async () => {
  const harness = await startHarness();
  const cases = [
    ['play', { rules: 'chess' }, /no rule set “chess”.*classic.*lizard-spock/],
    ['play', { rounds: 0 }, 'rounds must be a whole number from 1 to 1,000'],
    ['play', { rounds: 1001 }, 'from 1 to 1,000'],
    ['best-of', { n: 100 }, 'n must be a whole number from 1 to 99'],
    ['best-of', {}, 'from 1 to 99'],
    ['throw', { choice: '@everyone' }, '“\\@everyone” is not a throw'],
    ['leaderboard', { period: '2026-13' }, /not a period.*2026-06/],
    ['leaderboard', { board: 'coins' }, '“coins” is not a choice for board'],
    ['dance', {}, 'That command has changed'],
  ] as const;
  for (const [command, options, text] of cases) {
    expectPrivate(await harness.ada.run(command, options, UNCHECKED), harness.ada, text);
  }
  expect(harness.query('SELECT * FROM games')).toEqual([]);
});

test('a rule set is found by id or title, however it is typed', async () => {
  const { ada } = await startHarness();
  for (const rules of [' Lizard Spock ', 'LIZARD-SPOCK', 'rock paper scissors lizard spock']) {
    expect(await ada.read('rules show', { rules })).toMatch(
      /Spock vaporizes rock[\s\S]*Sam Kass and Karen Bryla/,
    );
  }
  expect(await ada.suggestions('play', 'rules', 'FIRE')).toEqual(['elements', 'five-elements']);
  expect(await ada.suggestions('rules show', 'rules', '')).toHaveLength(5);
});

test('a bad button id gets a private sentence, and the game goes on', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const board = await ada.run('best-of', { n: 3 });
  const rock = idOf(board, 'Rock');
  const cases = [
    ['nonsense', 'not one that Throwdown knows'],
    ['1:constructor', 'not one that Throwdown knows'],
    [`${rock}:extra`, 'not one that Throwdown knows'],
    [rock.replace('rock', 'lizard'), 'not one that Throwdown knows'],
    [idOf(board, 'Resign').replace('resign', 'finish'), 'not one that Throwdown knows'],
    [rock.replace(/^1/, '2'), 'another version'],
    ['1:throw:7:1:rock', 'no longer exists'],
  ] as const;
  for (const [id, text] of cases) expectPrivate(await ada.press(board, id, UNCHECKED), ada, text);
  expect((await ada.press(board, 'Rock')).text).toContain('1 played');
});

test('ten clicks a second are never refused; a flood is, for that person only', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const board = await ada.run('play');
  for (let click = 0; click < 100; click++) {
    expect(await ada.press(board, 'Rock')).toBe(board);
    harness.clock.time += 100;
  }
  await harness.pass(5 * SECOND);
  for (let click = 0; click < 60; click++) expect(await ada.press(board, 'Rock')).toBe(board);
  expectPrivate(await ada.press(board, 'Rock'), ada, 'Too fast');
  expect(await ben.read('play')).toContain('Welcome');
  await harness.pass(SECOND);
  expect((await ada.press(board, 'Rock')).text).toContain('161 played');
});

test('the twenty-first game in a burst has to wait', async () => {
  const harness = await startHarness();
  for (let game = 0; game < 20; game++) expect(await harness.ada.read('play')).toContain('Welcome');
  expectPrivate(await harness.ada.run('play'), harness.ada, 'starting games too fast');
  await harness.pass(2 * SECOND);
  expect(await harness.ada.read('play')).toContain('Welcome');
});
