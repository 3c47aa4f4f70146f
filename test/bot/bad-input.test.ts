import { describe, expect, test } from 'vitest';
import { SECOND } from '../../src/app/process/clock.ts';
import { expectRefusal, say } from '../support/catalogue.ts';
import { idOf, startHarness, UNCHECKED } from '../support/harness.ts';
import { roundsPlayedOn, welcomeOn } from '../support/reading.ts';

test.each([
  ['play', { rules: 'chess' }, 'unknown-rules', { typed: 'chess', choices: /.*classic.*lizard-spock/ }],
  ['play', { rounds: 0 }, 'count-out-of-range', { option: 'rounds', min: 1, max: 1000 }],
  ['play', { rounds: 1001 }, 'count-out-of-range', { option: 'rounds', min: 1, max: 1000 }],
  ['best-of', { n: 100 }, 'count-out-of-range', { option: 'n', min: 1, max: 99 }],
  ['best-of', {}, 'count-out-of-range', { option: 'n', min: 1, max: 99 }],
  ['throw', { choice: '@everyone' }, 'unknown-throw', { typed: '\\@everyone' }],
  ['leaderboard', { period: '2026-13' }, 'unknown-period', { typed: '2026-13', example: '2026-06' }],
  ['leaderboard', { board: 'coins' }, 'unknown-choice', { typed: 'coins', option: 'board' }],
  ['dance', {}, 'unknown-command', {}],
] as const)('/%s with %j is refused as %s, and starts nothing', async (command, options, code, values) => {
  const harness = await startHarness();
  expectRefusal(await harness.ada.run(command, options, UNCHECKED), harness.ada, code, values);
  expect(harness.query('SELECT * FROM games')).toEqual([]);
});

test.each([' Lizard Spock ', 'LIZARD-SPOCK', say('title.lizard-spock').toLowerCase().replaceAll(',', '')])(
  'a rule set is found by its id or title, typed as "%s"',
  async (rules) => {
    const { ada } = await startHarness();
    const shown = await ada.run('rules show', { rules });
    expect(shown).toSay('saying.spock.rock');
    expect(shown).toSay('rules.lizard-spock-credit');
  },
);

test('rule sets are suggested by any part of their title, in any case', async () => {
  const { ada } = await startHarness();
  const middleWord = /(?<= )\p{L}+/u.exec(say('title.elements'))?.[0].toUpperCase() ?? '';
  expect(await ada.suggestions('play', 'rules', middleWord)).toEqual(['elements', 'five-elements']);
  expect(await ada.suggestions('rules show', 'rules', '')).toHaveLength(5);
});

test('a bad button id gets a private sentence, and the game goes on', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const board = await ada.run('best-of', { n: 3 });
  const rock = idOf(board, 'throw.rock');
  const cases = [
    ['nonsense', 'unknown-button'],
    ['1:constructor', 'unknown-button'],
    [`${rock}:extra`, 'unknown-button'],
    [rock.replace('rock', 'lizard'), 'unknown-button'],
    [idOf(board, 'button.resign').replace('resign', 'finish'), 'unknown-button'],
    [rock.replace(/^1/, '2'), 'button-from-other-version'],
    ['1:throw:7:1:rock', 'game-gone'],
  ] as const;
  for (const [id, code] of cases) expectRefusal(await ada.press(board, id, UNCHECKED), ada, code);
  expect(roundsPlayedOn(await ada.press(board, 'throw.rock'))).toBe(1);
});

test('ten clicks a second are never refused', async () => {
  const harness = await startHarness();
  const board = await harness.ada.run('play');
  for (let click = 0; click < 100; click++) {
    expect(await harness.ada.press(board, 'throw.rock')).toBe(board);
    harness.clock.time += 100;
  }
  expect(roundsPlayedOn(board)).toBe(100);
});

describe('after 60 clicks at once', () => {
  async function adaHasFlooded() {
    const harness = await startHarness();
    const board = await harness.ada.run('play');
    await harness.pass(5 * SECOND);
    for (let click = 0; click < 60; click++) expect(await harness.ada.press(board, 'throw.rock')).toBe(board);
    return { harness, board, refusal: await harness.ada.press(board, 'throw.rock') };
  }

  test('the next is refused and does not count, and a second later play goes on', async () => {
    const { harness, board, refusal } = await adaHasFlooded();
    expectRefusal(refusal, harness.ada, 'too-fast');
    await harness.pass(SECOND);
    expect(roundsPlayedOn(await harness.ada.press(board, 'throw.rock'))).toBe(61);
  });

  test('other people are not held up', async () => {
    const { harness } = await adaHasFlooded();
    expect(welcomeOn(await harness.ben.run('play'))).toBe('random');
  });
});

test('the twenty-first game in a burst has to wait', async () => {
  const harness = await startHarness();
  for (let game = 0; game < 20; game++) expect(welcomeOn(await harness.ada.run('play'))).toBe('random');
  expectRefusal(await harness.ada.run('play'), harness.ada, 'starting-too-fast');
  await harness.pass(2 * SECOND);
  expect(welcomeOn(await harness.ada.run('play'))).toBe('random');
});
