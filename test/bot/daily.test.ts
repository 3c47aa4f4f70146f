import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY, HOUR, SECOND } from '../../src/app/process/clock.ts';
import { recountAll } from '../../src/app/records/check.ts';
import { stepped } from '../../src/opponents/rivals/habit.ts';
import { readDatabase } from '../../src/store/file/database.ts';
import { prepareTables } from '../../src/store/store.ts';
import { buttonKeys, expectRefusal, say } from '../support/catalogue.ts';
import { playDaily, scoring } from '../support/daily.ts';
import { type Harness, idOf, startHarness, UNCHECKED } from '../support/harness.ts';
import { placesOn, rowsOf, sealOn, totalsOn } from '../support/reading.ts';
import { expectTrueSums } from '../support/truth.ts';

// The harness begins at noon on a day whose rival is Rondo.

function problemsIn({ path }: Harness) {
  const { db } = readDatabase(path);
  try {
    return recountAll(prepareTables(db)).problems;
  } finally {
    db.close();
  }
}

test('it is private, gives a hint, and ends with the score, the habit and the next one’s time', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  harness.random.script.push(0);
  expect(await ada.run('daily')).toSay('daily.hint', { hint: say('hint.own') });
  const board = await playDaily(harness, ada, 'W'.repeat(20) + 'L'.repeat(6) + 'D'.repeat(4));
  for (const shown of [board, await ada.run('daily')]) {
    expect(shown).toSay('daily.score', { score: 14, rival: 'Rondo' });
    expect(shown).toSay('habit.own', { throws: 'rock, paper, scissors' });
    expect(shown).toSay('daily.programs');
    expect(shown).toSay('daily.next', { time: `<t:${Date.parse('2026-06-16') / SECOND}:t>` });
  }
  expect(harness.channel.messages()).toEqual([]);
  expect(await ada.run('history')).toSay('daily.score', { score: 14, rival: 'Rondo' });
  expect(await ada.run('stats')).toSay('stats.daily-run', { current: 1, best: 1 });
  for (const other of ['wins', 'streak', 'reader', 'rating'])
    expect(placesOn(await ada.run('leaderboard', { board: other }))).toEqual([]);
  expectTrueSums(harness);
});

test('the kind is the day’s, and the particulars are drawn for each game', async () => {
  const harness = await startHarness();
  await harness.pass(DAY);
  for (let index = 0; index < 12; index++)
    expect(await harness.member(`P${index}`).run('daily')).toSay('hint.loop');
  expect(harness.query('SELECT DISTINCT habit FROM dailies').length).toBeGreaterThan(8);
});

test('the habit is sealed before round 1, shows in nothing else, and is opened once the game has ended', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const [, sealed] = /🔒 (\w{24}) /.exec((await ada.run('daily')).text);
  const [{ habit, nonce }] = harness.query('SELECT habit, nonce FROM dailies');
  const board = await playDaily(harness, ada, 'W'.repeat(29));
  expect((await ada.press(board, 'button.proof')).text).toContain(sealed);
  await ada.run('privacy export');
  const sent = JSON.stringify([harness.discord.requests, String(ada.newest.attachments[0].data)]);
  for (const secret of [habit, nonce]) expect(sent).not.toContain(secret);
  expect(sealOn(board)).not.toBe(sealed);

  const proof = await ada.press(await playDaily(harness, ada, 'W'), 'button.proof');
  expect(proof).toSay('proof.opened', { opening: `\`${habit}:${nonce}\`` });
  expect(createHash('sha256').update(`${habit}:${nonce}`).digest('hex').slice(0, 24)).toBe(sealed);
  await ada.run('privacy export');
  expect(JSON.parse(String(ada.newest.attachments[0].data))).toMatchObject({
    dailies: [{ habit, score: 30 }],
    dailyMonths: [{ score: 30 }],
  });
});

test.each(['sweep', 'press', 'outage'])(
  'rounds unplayed at midnight count as lost, when a %s comes first',
  async (first) => {
    const harness = await startHarness();
    const { ada } = harness;
    await playDaily(harness, ada, 'W'.repeat(19));
    await harness.pass(11 * HOUR);
    const board = await playDaily(harness, ada, 'W');
    if (first === 'outage') await harness.restart(HOUR);
    else harness.clock.time += HOUR;
    if (first !== 'press') await harness.pass(SECOND);
    expect(harness.query('SELECT score FROM dailies')).toEqual([{ score: first === 'press' ? null : 10 }]);
    await ada.press(board, 'throw.rock');
    expect(board).toSay('daily.score', { score: 10 });
    expect(board).toSay('daily.unplayed', { unplayed: 10 });
    expectRefusal(ada.newest, ada, 'day-over');
    expect(await ada.press(ada.newest, 'button.daily')).toSay('daily.welcome', { rival: 'Lupo' });
    expectRefusal(await ada.press(board, 'button.share'), ada, 'day-over');
    expect(problemsIn(harness)).toEqual([]);
  },
);

test('nothing buys a second try, and /throw leaves it alone', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const board = await playDaily(harness, ada, 'LL');
  await ada.run('throw', { choice: 'rock' });
  await ada.press(board, '1:sure-erase', UNCHECKED);
  expect(totalsOn(await ada.run('daily'))).toMatchObject({ played: 2 });
  const ended = await playDaily(harness, ada, 'L'.repeat(28));
  const rematch = idOf(ended, 'button.share').replace('share', 'rematch');
  expectRefusal(await ada.press(ended, rematch, UNCHECKED), ada, 'unknown-button');
  await ada.deleteData();
  expect(harness.query('SELECT 1 FROM dailies UNION ALL SELECT 1 FROM daily_months')).toEqual([]);
  expectRefusal(await ada.run('daily'), ada, 'daily-played');
  await harness.pass(12 * HOUR);
  expect(await ada.run('daily')).toSay('daily.welcome');
});

test('Share posts once: a grid, the same in words, the run and a button, with no throw and no ping', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  await playDaily(harness, ada, scoring(1));
  await harness.pass(DAY);
  const board = await playDaily(harness, ada, `${'WWL'.repeat(9)}DDD`);
  const [post, second] = await Promise.all([
    ada.press(board, 'button.share'),
    ada.press(board, 'button.share'),
  ]);
  expectRefusal(second, ada, 'already-shared');
  expect(harness.channel.messages()).toEqual([post]);
  expect(post.text).toContain('🟩🟩🟥🟩🟩🟥🟩🟩🟥🟩\n🟩🟥🟩🟩🟥🟩🟩🟥🟩🟩\n🟥🟩🟩🟥🟩🟩🟥🟨🟨🟨\n');
  expect(post).toSay('daily.shared', { name: 'Ada', score: 9 });
  expect(post).toSay('tally', { won: 18, lost: 9, drawn: 3 });
  expect(post).toSay('daily.run', { days: 2 });
  expect(JSON.stringify(post.components)).not.toMatch(/rock|paper|scissors|🪨|📄|✂/i);
  expect(await ben.press(post, 'button.daily')).toSay('daily.welcome');
});

test('a Share that does not get through can be tried again', async () => {
  const harness = await startHarness();
  const board = await playDaily(harness, harness.ada, scoring(1));
  harness.discord.inject({ when: () => true, fail: { status: 404, code: 10062 } });
  await harness.discord.press(harness.ada.person, board, say('button.share'));
  await harness.bot?.idle();
  expect(await harness.ada.press(board, 'button.share')).toSay('daily.shared');
});

test('the leaderboard shows today, and a month is the best 20 days with none below 0', async () => {
  const harness = await startHarness();
  const { ada, ben, cleo } = harness;
  await harness.pass(Date.parse('2026-07-01T12:00Z') - harness.clock.time);
  await playDaily(harness, ben, scoring(7));
  for (let day = 1; day <= 22; day++) {
    await harness.pass(day === 21 ? 2 * DAY : DAY);
    await playDaily(harness, ada, scoring(day));
  }
  await playDaily(harness, ben, scoring(-5));
  await playDaily(harness, cleo, scoring(25));
  const shown = await ada.run('leaderboard', { board: 'daily' });
  expect(rowsOf(shown)).toEqual(['1. Cleo · +25', '2. Ada · +22']);
  await ada.press(shown, 'button.this-month');
  // Ada's days of 3 to 22.
  expect(rowsOf(shown)).toEqual(['1. Ada · 250 in 20 days', '2. Cleo · 25 in 1 day', '3. Ben · 7 in 1 day']);
  expect(buttonKeys(shown)).toContain('button.today');
  expect(await ada.run('stats')).toSay('stats.daily-run', { current: 2, best: 20 });
  await harness.manager().run('referee bar', { player: cleo.person });
  expect(rowsOf(await ada.run('leaderboard', { board: 'daily' }))).toEqual(['1. Ada · +22']);

  expect(problemsIn(harness)).toEqual([]);
  harness.query('UPDATE daily_months SET score = 8 WHERE score = 7');
  harness.query('UPDATE dailies SET score = 26 WHERE score = 25');
  expect(problemsIn(harness)).toEqual(Array(2).fill(expect.stringContaining('The dailies of player')));
});

test('the reader names a loop, and its tell can be shared once and leads to a public rematch', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const board = await ada.run('play', { computer: 'reader', rounds: 40 });
  for (let round = 0; round < 40; round++) await ada.press(board, `throw.${stepped('rock', round >> 1)}`);
  const tell = ada.newest;
  const throws = '🪨 rock, 🪨 rock, 📄 paper, 📄 paper, ✂️ scissors, ✂️ scissors';
  expect(tell).toSay('tell.loop', { throws, count: 40, of: 40 });
  expect(harness.channel.messages()).toEqual([board]);
  expect(await ada.press(tell, 'button.share')).toMatchObject({
    onlyFor: null,
    text: expect.stringContaining(throws),
  });
  expectRefusal(await ada.press(tell, 'button.share'), ada, 'already-shared');
  expect(await ada.press(tell, 'button.rematch')).toMatchObject({
    onlyFor: null,
    text: expect.stringContaining('40 rounds'),
  });
});

test('a reader that has won clearly and can name no habit says that', async () => {
  const harness = await startHarness();
  const board = await harness.ada.run('play', { computer: 'reader', rounds: 6 });
  for (const choice of ['rock', 'paper', 'paper', 'rock', 'scissors', 'paper']) {
    harness.query('UPDATE games SET locked_1 = ?', stepped(choice, 1));
    await harness.ada.press(board, `throw.${choice}`);
  }
  expect(harness.ada.newest).toSay('tell.unnamed');
});
