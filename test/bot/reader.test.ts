import { expect, test } from 'vitest';
import { DAY } from '../../src/app/clock.ts';
import { Forecast } from '../../src/opponents/reader/forecast.ts';
import { decodeMemory } from '../../src/opponents/reader/memory.ts';
import { Payoffs } from '../../src/opponents/reader/payoffs.ts';
import { MOST_FUNDS, NEW_PURSE } from '../../src/opponents/reader/purse.ts';
import { BUILT_IN_RULES, CLASSIC } from '../../src/rules/built-in.ts';
import { type Club, expectPrivate, labels, type Member, openClub, rowsOf } from '../support/club.ts';
import { hashesOfOpenings, sealOn } from '../support/seals.ts';
import { expectTrueSums } from '../support/truth.ts';

const ERASE = 'Erase the reader’s memory';

async function throwRock(club: Club, member: Member, rounds: number) {
  const board = await member.run('play', { computer: 'reader', rounds });
  for (let round = 0; round < rounds; round++) {
    const seal = sealOn(board.text);
    await member.press(board, 'Rock');
    expect(hashesOfOpenings(board.text)).toEqual([seal]);
    club.clock.time += 200;
  }
  const tell = club.channel.messages(member.person).at(-1) ?? board;
  return { board, tell, lost: Number(/(\d+) lost/.exec(board.text)?.[1]) };
}

const memories = (club: Club) => club.query('SELECT player, rules, hex(memory) FROM reader_memories');

function fundsOf(club: Club, id: string) {
  const [{ memory = Buffer.alloc(0) } = {}] = club.query<{ memory: Buffer }>(
    'SELECT memory FROM reader_memories WHERE rules = ?',
    id,
  );
  return decodeMemory(memory, 3, Forecast.stateLength(Payoffs.of(CLASSIC))).purse.funds;
}

test('it says that it learns, seals every throw, punishes a habit and names it privately', async () => {
  const club = await openClub();
  const { board, tell, lost } = await throwRock(club, club.ada, 40);
  expect(board.revisions.slice(0, -1).every((text) => text.includes('learns'))).toBe(true);
  expect(lost).toBeGreaterThan(28);
  expectPrivate(tell, club.ada, 'You threw 🪨 rock 40 times of 40.');
  expect(club.channel.messages()).toEqual([board]);
});

test('after a short game it says that nothing stood out, also when the last throw was typed', async () => {
  const club = await openClub();
  await club.ada.run('play', { computer: 'reader', rounds: 1 });
  await club.ada.run('throw', { choice: 'rock' });
  expect(club.channel.messages(club.ada.person).at(-1)?.text).toContain('No habit of yours stood out');
});

test('its memory carries over games and a restart', async () => {
  const club = await openClub();
  await throwRock(club, club.ada, 40);
  await club.restart();
  let lost = 0;
  for (let game = 0; game < 10; game++) lost += (await throwRock(club, club.ada, 1)).lost;
  expect(lost).toBeGreaterThanOrEqual(9);
});

test('duels, the random computer and other people leave a player’s memory as it is', async () => {
  const club = await openClub();
  await throwRock(club, club.ada, 5);
  const [before] = memories(club);
  await club.beat(club.ada, club.ben);
  await club.playRounds(club.ada, 'WL');
  await throwRock(club, club.ben, 5);
  expect(memories(club)).toEqual([before, expect.anything()]);
});

test('its rounds are tallied against the computer, and count on its own board alone', async () => {
  const club = await openClub();
  const { ada } = club;
  const { lost } = await throwRock(club, ada, 20);
  expect(await ada.read('stats')).toContain(`${lost} lost`);
  expect(rowsOf(await ada.read('leaderboard', { board: 'reader' }))).toEqual([
    expect.stringMatching(/^1\. Ada · -\d+\.\d · 20 rounds$/),
  ]);
  for (const board of ['wins', 'streak', 'rating'])
    expect(await ada.read('leaderboard', { board })).toContain('Nobody');
  expectTrueSums(club);
});

test('erasing clears the memory of that player, and keeps their tallies and their place', async () => {
  const club = await openClub();
  const { ada, ben } = club;
  await throwRock(club, ben, 3);
  const bens = memories(club);
  const { tell } = await throwRock(club, ada, 3);
  expect(labels(await ada.run('stats'))).toEqual([ERASE]);
  expect(labels(await ben.run('stats', { user: ada.person }))).toEqual([]);
  const places = await ada.read('leaderboard', { board: 'reader' });
  expectPrivate(await ada.press(tell, ERASE), ada, 'has forgotten');
  expect(memories(club)).toEqual(bens);
  expect(await ada.read('leaderboard', { board: 'reader' })).toBe(places);
  expect(await ada.read('stats')).toContain('Against the computer');
});

test('a second game brings back the first, whose unplayed throw is never opened', async () => {
  const club = await openClub();
  const { ada } = club;
  const ended = (await throwRock(club, ada, 1)).board;
  const first = await ada.run('play', { computer: 'reader' });
  const second = await ada.run('best-of', { n: 3, computer: 'reader', rules: 'elements' });
  expectPrivate(second, ada, /one game against the reader at a time[\s\S]*open run/);
  expect(sealOn((await ada.press(ended, 'Rematch')).text)).toBe(sealOn(first.text));
  expect(hashesOfOpenings((await ada.press(second, 'Finish')).text)).toEqual([]);
  expect((await ada.press(ended, 'Rematch')).text).toContain('playing the reader');
});

test('it plays every rule set, and is no option for a duel', async () => {
  const club = await openClub();
  for (const { id } of BUILT_IN_RULES) {
    await club.ada.run('play', { computer: 'reader', rules: id, rounds: 2 });
    await club.ada.run('throw', { choice: id === 'boulder' ? 'x' : '1' });
    expect(await club.ada.read('throw', { choice: '2' })).toContain('2 played');
  }
  expect(await club.ada.read('play', { computer: 'reader', open: true })).toContain('`computer` contradicts');
});

test('the built-in sets share one purse, which a new month cuts back', async () => {
  const club = await openClub();
  await throwRock(club, club.ada, 40);
  expect(fundsOf(club, 'classic')).toBe(MOST_FUNDS);
  const board = await club.ada.run('play', { computer: 'reader', rules: 'elements' });
  expect(fundsOf(club, 'elements')).toBe(MOST_FUNDS);
  club.clock.time += 16 * DAY;
  await club.ada.press(board, 'Fire');
  expect(fundsOf(club, 'elements')).toBe(NEW_PURSE.funds);
});

test('a junk throw before each round costs a round on its board, and does not blind it', async () => {
  const club = await openClub();
  const { ada } = club;
  const board = await ada.run('play', { computer: 'reader', rules: 'boulder' });
  for (let round = 0; round < 40; round++) {
    expect(await ada.read('throw', { choice: 'junk' })).toContain(
      'counts as lost on the reader’s leaderboard',
    );
    await ada.press(board, 'Boulder');
    club.clock.time += 400;
  }
  const lost = Number(/(\d+) lost/.exec(board.text)?.[1]);
  expect(lost).toBeGreaterThan(28);
  expect(club.query("SELECT lost FROM reader_standings WHERE period = 'all'")).toEqual([{ lost: lost + 40 }]);
});

test('erasing refills no purse, and in mid-game is charged for the throw that was sealed', async () => {
  const club = await openClub();
  const { ada } = club;
  const { tell } = await throwRock(club, ada, 40);
  const board = await ada.run('play', { computer: 'reader' });
  await ada.press(tell, ERASE);
  await ada.press(board, 'Scissors');
  expect(fundsOf(club, 'classic')).toBeCloseTo(MOST_FUNDS - 1, 1);
});

test('deleting one’s data keeps a player off its board for 30 days', async () => {
  const club = await openClub();
  const { ada } = club;
  await throwRock(club, ada, 3);
  await ada.press(await ada.run('privacy delete'), 'Delete my data');
  await throwRock(club, ada, 3);
  expect(await ada.read('leaderboard', { board: 'reader' })).toContain('Nobody');
  await club.pass(30 * DAY);
  await throwRock(club, ada, 2);
  expect(await ada.read('leaderboard', { board: 'reader' })).toContain('· 2 rounds');
});

test('asking for it in private takes an open public game out of the channel', async () => {
  const club = await openClub();
  const { ada, channel } = club;
  const board = await ada.press(await ada.run('play', { computer: 'reader' }), 'Rock');
  const stale = board.buttons[0]?.customId ?? '';
  const copy = await ada.run('play', { computer: 'reader', private: true });
  const shownBefore = board.revisions.length;
  await ada.press(copy, 'Paper');
  await ada.run('throw', { choice: 'paper' });
  await club.ben.press(board, stale, { unchecked: true });
  await ada.press(board, stale, { unchecked: true });
  await ada.press(await ada.press(copy, 'Rock'), 'Finish');
  await ada.press(copy, 'Rematch');
  expect(new Set(board.revisions.slice(shownBefore - 1))).toEqual(new Set(['This game goes on in private.']));
  expect(channel.messages()).toEqual([board]);
});
