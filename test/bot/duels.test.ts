import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../src/app/process/clock.ts';
import { expectRefusal, label, pattern, say } from '../support/catalogue.ts';
import { expectPrivate, startHarness } from '../support/harness.ts';
import { lastRoundOn, ratingChangesOn, termsOn, throwInSentence, turnOn } from '../support/reading.ts';
import { PAIRINGS } from '../support/sayings.ts';

const BOTH_TO_THROW = { round: 1, thrown: null };
const BEN_WINS = [
  { name: 'Ada', rating: 1338, change: -162 },
  { name: 'Ben', rating: 1662, change: 162 },
];

test('a best-of-1 duel is three requests, one public message and one ping', async () => {
  const harness = await startHarness();
  const { ada, ben, discord } = harness;
  const requests = discord.requestCount;
  const board = await ada.run('play', { opponent: ben.person });
  expect(await harness.round(board, ben, ada)).toSay('ending.won', { winner: 'Ben' });
  expect(discord.requestCount - requests).toBe(3);
  expect(harness.channel.messages()).toEqual([board]);
  expect(board.pinged).toEqual([ben.person.id]);
});

test('an ended duel shows what it did to both ratings', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const board = await harness.round(await harness.duel(ada, ben, { n: 1 }), ben, ada);
  expect(ratingChangesOn(board)).toEqual(BEN_WINS);
});

test.each(PAIRINGS)(
  'every pair of $rules agrees with the table, from both seats',
  async ({ rules, pairs }) => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await ada.run('play', { rules, rounds: pairs.length, opponent: ben.person });
    for (const { first, second, winner } of pairs) {
      await Promise.all([ben.press(board, `throw.${second}`), ada.press(board, `throw.${first}`)]);
      const sayings = [`saying.${first}.${second}`, `saying.${second}.${first}`];
      expect(lastRoundOn(board)).toMatchObject({
        throws: [`throw.${first}`, `throw.${second}`],
        winner: winner === null ? null : ['Ada', 'Ben'][winner],
        saying: winner === null ? null : say(sayings[winner]),
      });
    }
    expect(board).toSay('ending.level');
    expect(harness.query('SELECT throw_0 AS first, throw_1 AS second, winner FROM rounds')).toEqual(
      pairs.map(({ first, second, winner }) => ({ first, second, winner })),
    );
  },
);

describe('in play', () => {
  async function adaHasThrown() {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    return { ada, ben, cleo, board: await ada.press(await harness.acceptedDuel(ada, ben), 'throw.scissors') };
  }

  test('the board shows who has thrown, and not what', async () => {
    const { board } = await adaHasThrown();
    expect(turnOn(board)).toMatchObject({ thrown: 'Ada', waiting: 'Ben' });
    for (const trace of throwInSentence('throw.scissors').split(' ')) expect(board.text).not.toContain(trace);
  });

  test('a second throw is told in private of the first, which stands', async () => {
    const { ada, ben, board } = await adaHasThrown();
    const locked = say('duel.locked', { choice: throwInSentence('throw.scissors') });
    expectPrivate(await ada.press(board, 'throw.rock'), ada, locked);
    expect(lastRoundOn(await ben.press(board, 'throw.paper'))).toMatchObject({
      throws: ['throw.scissors', 'throw.paper'],
      winner: 'Ada',
    });
  });

  test('an onlooker cannot throw', async () => {
    const { cleo, board } = await adaHasThrown();
    const answer = await cleo.press(board, 'throw.rock');
    expectRefusal(answer, cleo, 'not-your-duel', { first: 'Ada', second: 'Ben' });
  });

  test('a typed throw is never part of a duel', async () => {
    const harness = await startHarness();
    const board = await harness.acceptedDuel(harness.ada, harness.ben);
    await harness.ada.run('throw', { choice: 'rock' });
    expect(turnOn(board)).toMatchObject(BOTH_TO_THROW);
  });

  test('private copies and the public board follow each other', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await harness.acceptedDuel(ada, ben);
    const [adas, bens] = [await ada.run('resume'), await ben.run('resume')];
    await ada.press(adas, 'throw.rock');
    expect([board.text, bens.text]).toEqual([adas.text, adas.text]);
    await ben.press(board, 'throw.paper');
    expect([adas.text, bens.text]).toEqual([board.text, board.text]);
  });

  test('a press whose answer is missed still reaches the opponent', async () => {
    const harness = await startHarness();
    const board = await harness.acceptedDuel(harness.ada, harness.ben);
    harness.discord.inject({ when: () => true, fail: { status: 404, code: 10062 } });
    await harness.discord.press(harness.ada.person, board, label('throw.rock'));
    await harness.bot?.idle();
    expect(turnOn(board)?.thrown).toBe('Ada');
  });

  test('resigning from ahead loses', async () => {
    const harness = await startHarness();
    const board = await harness.ada.resign(await harness.liveDuel(harness.ada, harness.ben));
    expect(board).toSay('ending.resigned', { loser: 'Ada', winner: 'Ben' });
    expect(ratingChangesOn(board)).toEqual(BEN_WINS);
  });
});

describe('a rematch', () => {
  async function adaHasAsked() {
    const harness = await startHarness();
    const { ada, ben } = harness;
    return { harness, ada, ben, first: await ada.press(await harness.beat(ada, ben), 'button.rematch') };
  }

  test('needs both', async () => {
    const { ada, first } = await adaHasAsked();
    expect(first).toSay('duel.rematch-asked', { name: 'Ada' });
    expectRefusal(await ada.press(first, 'button.rematch'), ada, 'rematch-needs-both');
  });

  test('is no longer on offer after ten minutes, and can be asked for anew', async () => {
    const { harness, ada, ben, first } = await adaHasAsked();
    await harness.pass(10 * MINUTE);
    expect(first).not.toSay('duel.rematch-asked');
    expect(await ben.press(first, 'button.rematch')).toSay('duel.rematch-asked', { name: 'Ben' });
    expect(turnOn(await ada.press(first, 'button.rematch'))).toMatchObject(BOTH_TO_THROW);
  });

  test('starts on the same terms, and takes the offer off the first board', async () => {
    const { ben, first } = await adaHasAsked();
    const second = await ben.press(first, 'button.rematch');
    const terms = { title: say('title.classic'), format: say('format.best-of', { count: 1 }) };
    expect([first.revisions[0], second].map(termsOn)).toEqual([terms, terms]);
    expect(turnOn(second)).toMatchObject(BOTH_TO_THROW);
    expect(first).not.toSay('duel.rematch-asked');
  });

  test('starts once, and a further press gets a copy of it', async () => {
    const { harness, ada, ben, first } = await adaHasAsked();
    const second = await ben.press(first, 'button.rematch');
    expectPrivate(await ada.press(first, 'button.rematch'), ada, pattern('duel.both-to-throw'));
    expect(harness.channel.messages()).toEqual([first, second]);
  });

  test('asked for on a private copy is offered on the board that is public already', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await harness.duel(ada, ben, { n: 1 });
    await ben.press(board, 'throw.paper');
    const copy = await ada.press(await ada.run('resume'), 'throw.rock');
    await ada.press(copy, 'button.rematch');
    expect(harness.channel.messages()).toEqual([board]);
    expect(board).toSay('duel.rematch-asked', { name: 'Ada' });
    expect(turnOn(await ben.press(board, 'button.rematch'))).toMatchObject(BOTH_TO_THROW);
  });
});
