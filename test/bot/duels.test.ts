import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/app/process/clock.ts';
import { expectRefusal, label, say } from '../support/catalogue.ts';
import { expectPrivate, startHarness } from '../support/harness.ts';
import { lastRoundOn, ratingChangesOn, termsOn, throwInSentence, turnOn } from '../support/reading.ts';
import { PAIRINGS } from '../support/sayings.ts';

const BOTH_TO_THROW = { round: 2, thrown: null };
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
    return { ada, ben, cleo, board: await ada.press(await harness.drawnDuel(ada, ben), 'throw.scissors') };
  }

  test('the board shows who has thrown, and not what', async () => {
    const { board } = await adaHasThrown();
    expect(turnOn(board)).toMatchObject({ thrown: 'Ada', waiting: 'Ben' });
    for (const trace of throwInSentence('throw.scissors').split(' ')) expect(board.text).not.toContain(trace);
  });

  test('a second throw is told in private of the first, which stands', async () => {
    const { ada, ben, board } = await adaHasThrown();
    const locked = say('duel.locked', { choice: throwInSentence('throw.scissors') });
    await ada.press(board, 'throw.rock');
    expectPrivate(ada.newest, ada, locked);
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
    const board = await harness.drawnDuel(harness.ada, harness.ben);
    await harness.ada.run('throw', { choice: 'rock' });
    expect(turnOn(board)).toMatchObject(BOTH_TO_THROW);
  });

  test('private copies and the public board follow each other', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const board = await harness.drawnDuel(ada, ben);
    const [adas, bens] = [await ada.run('resume'), await ben.run('resume')];
    await ada.press(adas, 'throw.rock');
    expect([board.text, bens.text]).toEqual([adas.text, adas.text]);
    await ben.press(board, 'throw.paper');
    expect([adas.text, bens.text]).toEqual([board.text, board.text]);
  });

  test('a press whose answer is missed still reaches the opponent', async () => {
    const harness = await startHarness();
    const board = await harness.drawnDuel(harness.ada, harness.ben);
    harness.discord.inject({ when: () => true, fail: { status: 404, code: 10062 } });
    await harness.discord.press(harness.ada.person, board, label('throw.rock'));
    await harness.bot?.idle();
    expect(turnOn(board)?.thrown).toBe('Ada');
  });

  test('resigning from ahead loses', async () => {
    const harness = await startHarness();
    const board = await harness.ada.resign(await harness.timedDuel(harness.ada, harness.ben));
    expect(board).toSay('ending.resigned', { loser: 'Ada', winner: 'Ben' });
    expect(ratingChangesOn(board)).toEqual(BEN_WINS);
  });
});

describe('a rematch', () => {
  test('is a fresh challenge on the same terms, which pings the other', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const terms = { n: 1, seconds: 20, rules: 'elements' };
    const first = await ben.press(await harness.duel(ada, ben, terms), 'throw.fire');
    await ada.press(first, 'throw.earth');
    const second = await ben.press(first, 'button.rematch');
    expect([harness.channel.messages(), second.pinged]).toEqual([[first, second], [ada.person.id]]);
    expect(termsOn(second)).toEqual(termsOn(first.revisions[0]));
    expect(second).toSay('challenge.timed', { seconds: 20 });
    expect(await ada.press(second, 'throw.fire')).toSay('knockout.versus', { first: 'Ben', second: 'Ada' });
  });

  test('keeps its clock when the server has chosen another meanwhile, or an outage took it', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const untimed = await harness.beat(ada, ben);
    await harness.manager().run('settings', { seconds: 15 });
    expect(await ada.press(untimed, 'button.rematch')).toSay('challenge.turn-by-turn');
    await harness.timedDuel(ada, harness.cleo);
    await harness.restart(HOUR);
    const ended = await harness.round(ada.newest, ada, harness.cleo);
    expect(await ada.press(ended, 'button.rematch')).toSay('challenge.timed', { seconds: 60 });
  });

  test('can be asked for anew once it has expired', async () => {
    const harness = await startHarness();
    const first = await harness.beat(harness.ada, harness.ben);
    const expired = await harness.ada.press(first, 'button.rematch');
    await harness.pass(10 * MINUTE);
    expect(expired).toSay('challenge.expired');
    expect((await harness.ben.press(first, 'button.rematch')).pinged).toEqual([harness.ada.person.id]);
  });

  test('is one challenge if both press at once, and the second can accept it in private', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const first = await harness.beat(ada, ben);
    const [challenge, copy] = await Promise.all([ada, ben].map((one) => one.press(first, 'button.rematch')));
    expect([harness.channel.messages(), copy.onlyFor]).toEqual([[first, challenge], ben.person]);
    await ben.press(copy, 'throw.rock');
    expect(turnOn(challenge)?.waiting).toBe('Ada');
  });

  test('asked for on a private copy is public, and respects someone who takes no challenges', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    await ben.press(await harness.duel(ada, ben, { n: 1 }), 'throw.paper');
    const copy = await ada.press(await ada.run('resume'), 'throw.rock');
    await ben.run('privacy challenges', { allow: false });
    expectRefusal(await ada.press(copy, 'button.rematch'), ada, 'challenges-off');
    await ben.run('privacy challenges', { allow: true });
    expect(await ada.press(copy, 'button.rematch')).toMatchObject({ onlyFor: null, pinged: [ben.person.id] });
  });
});
