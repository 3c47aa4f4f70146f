import { expect, test } from 'vitest';
import { DAY } from '../../src/app/clock.ts';
import { Forecast } from '../../src/opponents/reader/forecast.ts';
import { decodeMemory } from '../../src/opponents/reader/memory.ts';
import { Payoffs } from '../../src/opponents/reader/payoffs.ts';
import { MOST_FUNDS, NEW_PURSE } from '../../src/opponents/reader/purse.ts';
import { BUILT_IN_RULES, CLASSIC } from '../../src/rules/built-in.ts';
import {
  expectPrivate,
  type Harness,
  labels,
  type Member,
  rowsOf,
  startHarness,
} from '../support/harness.ts';
import { hashesOfOpenings, sealOn } from '../support/seals.ts';
import { expectTrueSums } from '../support/truth.ts';

const ERASE = 'Erase the reader’s memory';

async function throwRock(harness: Harness, member: Member, rounds: number) {
  const board = await member.run('play', { computer: 'reader', rounds });
  for (let round = 0; round < rounds; round++) {
    const seal = sealOn(board.text);
    await member.press(board, 'Rock');
    expect(hashesOfOpenings(board.text)).toEqual([seal]);
    harness.clock.time += 200;
  }
  const tell = harness.channel.messages(member.person).at(-1) ?? board;
  return { board, tell, lost: Number(/(\d+) lost/.exec(board.text)?.[1]) };
}

const memories = (harness: Harness) =>
  harness.query('SELECT player, rules, hex(memory) FROM reader_memories');

function fundsOf(harness: Harness, id: string) {
  const [{ memory = Buffer.alloc(0) } = {}] = harness.query<{ memory: Buffer }>(
    'SELECT memory FROM reader_memories WHERE rules = ?',
    id,
  );
  return decodeMemory(memory, 3, Forecast.stateLength(Payoffs.of(CLASSIC))).purse.funds;
}

test('it says that it learns, seals every throw, punishes a habit and names it privately', async () => {
  const harness = await startHarness();
  const { board, tell, lost } = await throwRock(harness, harness.ada, 40);
  expect(board.revisions.slice(0, -1).every((text) => text.includes('learns'))).toBe(true);
  expect(lost).toBeGreaterThan(28);
  expectPrivate(tell, harness.ada, 'You threw 🪨 rock 40 times of 40.');
  expect(harness.channel.messages()).toEqual([board]);
});

test('after a short game it says that nothing stood out, also when the last throw was typed', async () => {
  const harness = await startHarness();
  await harness.ada.run('play', { computer: 'reader', rounds: 1 });
  await harness.ada.run('throw', { choice: 'rock' });
  expect(harness.channel.messages(harness.ada.person).at(-1)?.text).toContain('No habit of yours stood out');
});

test('its memory carries over games and a restart', async () => {
  const harness = await startHarness();
  await throwRock(harness, harness.ada, 40);
  await harness.restart();
  let lost = 0;
  for (let game = 0; game < 10; game++) lost += (await throwRock(harness, harness.ada, 1)).lost;
  expect(lost).toBeGreaterThanOrEqual(9);
});

test('duels, the random computer and other people leave a player’s memory as it is', async () => {
  const harness = await startHarness();
  await throwRock(harness, harness.ada, 5);
  const [before] = memories(harness);
  await harness.beat(harness.ada, harness.ben);
  await harness.playRounds(harness.ada, 'WL');
  await throwRock(harness, harness.ben, 5);
  expect(memories(harness)).toEqual([before, expect.anything()]);
});

test('its rounds are tallied against the computer, and count on its own board alone', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const { lost } = await throwRock(harness, ada, 20);
  expect(await ada.read('stats')).toContain(`${lost} lost`);
  expect(rowsOf(await ada.read('leaderboard', { board: 'reader' }))).toEqual([
    expect.stringMatching(/^1\. Ada · -\d+\.\d · 20 rounds$/),
  ]);
  for (const board of ['wins', 'streak', 'rating'])
    expect(await ada.read('leaderboard', { board })).toContain('Nobody');
  expectTrueSums(harness);
});

test('erasing clears the memory of that player, and keeps their tallies and their place', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  await throwRock(harness, ben, 3);
  const bens = memories(harness);
  const { tell } = await throwRock(harness, ada, 3);
  expect(labels(await ada.run('stats'))).toEqual([ERASE]);
  expect(labels(await ben.run('stats', { user: ada.person }))).toEqual([]);
  const places = await ada.read('leaderboard', { board: 'reader' });
  expectPrivate(await ada.press(tell, ERASE), ada, 'has forgotten');
  expect(memories(harness)).toEqual(bens);
  expect(await ada.read('leaderboard', { board: 'reader' })).toBe(places);
  expect(await ada.read('stats')).toContain('Against the computer');
});

test('a second game brings back the first, whose unplayed throw is never opened', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const ended = (await throwRock(harness, ada, 1)).board;
  const first = await ada.run('play', { computer: 'reader' });
  const second = await ada.run('best-of', { n: 3, computer: 'reader', rules: 'elements' });
  expectPrivate(second, ada, /one game against the reader at a time[\s\S]*open run/);
  expect(sealOn((await ada.press(ended, 'Rematch')).text)).toBe(sealOn(first.text));
  expect(hashesOfOpenings((await ada.press(second, 'Finish')).text)).toEqual([]);
  expect((await ada.press(ended, 'Rematch')).text).toContain('playing the reader');
});

test('it plays every rule set, and is no option for a duel', async () => {
  const harness = await startHarness();
  for (const { id } of BUILT_IN_RULES) {
    await harness.ada.run('play', { computer: 'reader', rules: id, rounds: 2 });
    await harness.ada.run('throw', { choice: id === 'boulder' ? 'x' : '1' });
    expect(await harness.ada.read('throw', { choice: '2' })).toContain('2 played');
  }
  expect(await harness.ada.read('play', { computer: 'reader', open: true })).toContain(
    '`computer` contradicts',
  );
});

test('the built-in sets share one purse, which a new month cuts back', async () => {
  const harness = await startHarness();
  await throwRock(harness, harness.ada, 40);
  expect(fundsOf(harness, 'classic')).toBe(MOST_FUNDS);
  const board = await harness.ada.run('play', { computer: 'reader', rules: 'elements' });
  expect(fundsOf(harness, 'elements')).toBe(MOST_FUNDS);
  harness.clock.time += 16 * DAY;
  await harness.ada.press(board, 'Fire');
  expect(fundsOf(harness, 'elements')).toBe(NEW_PURSE.funds);
});

test('a junk throw before each round costs a round on its board, and does not blind it', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const board = await ada.run('play', { computer: 'reader', rules: 'boulder' });
  for (let round = 0; round < 40; round++) {
    expect(await ada.read('throw', { choice: 'junk' })).toContain(
      'counts as lost on the reader’s leaderboard',
    );
    await ada.press(board, 'Boulder');
    harness.clock.time += 400;
  }
  const lost = Number(/(\d+) lost/.exec(board.text)?.[1]);
  expect(lost).toBeGreaterThan(28);
  expect(harness.query("SELECT lost FROM reader_standings WHERE period = 'all'")).toEqual([
    { lost: lost + 40 },
  ]);
});

test('erasing refills no purse, and in mid-game is charged for the throw that was sealed', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const { tell } = await throwRock(harness, ada, 40);
  const board = await ada.run('play', { computer: 'reader' });
  await ada.press(tell, ERASE);
  await ada.press(board, 'Scissors');
  expect(fundsOf(harness, 'classic')).toBeCloseTo(MOST_FUNDS - 1, 1);
});

test('deleting one’s data keeps a player off its board for 30 days', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  await throwRock(harness, ada, 3);
  await ada.press(await ada.run('privacy delete'), 'Delete my data');
  await throwRock(harness, ada, 3);
  expect(await ada.read('leaderboard', { board: 'reader' })).toContain('Nobody');
  await harness.pass(30 * DAY);
  await throwRock(harness, ada, 2);
  expect(await ada.read('leaderboard', { board: 'reader' })).toContain('· 2 rounds');
});

test('asking for it in private takes an open public game out of the channel', async () => {
  const harness = await startHarness();
  const { ada, channel } = harness;
  const board = await ada.press(await ada.run('play', { computer: 'reader' }), 'Rock');
  const stale = board.buttons[0]?.customId ?? '';
  const copy = await ada.run('play', { computer: 'reader', private: true });
  const shownBefore = board.revisions.length;
  await ada.press(copy, 'Paper');
  await ada.run('throw', { choice: 'paper' });
  await harness.ben.press(board, stale, { unchecked: true });
  await ada.press(board, stale, { unchecked: true });
  await ada.press(await ada.press(copy, 'Rock'), 'Finish');
  await ada.press(copy, 'Rematch');
  expect(new Set(board.revisions.slice(shownBefore - 1))).toEqual(new Set(['This game goes on in private.']));
  expect(channel.messages()).toEqual([board]);
});
