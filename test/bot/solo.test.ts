import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/app/process/clock.ts';
import { languageFor } from '../../src/i18n/language.ts';
import { buttonKeys, expectRefusal, say } from '../support/catalogue.ts';
import { expectPrivate, type Member, startHarness } from '../support/harness.ts';
import {
  hashesOfOpenings,
  lastRoundOn,
  notesOn,
  roundsPlayedOn,
  scoreOn,
  sealOn,
  statsOn,
  termsOn,
  welcomeOn,
} from '../support/reading.ts';
import { PAIRINGS } from '../support/sayings.ts';
import { Hosted } from '../support/tournament.ts';

test.each(PAIRINGS)(
  'every pair of $rules agrees with the table, and every seal opens',
  async ({ rules, pairs }) => {
    const harness = await startHarness();
    harness.computerThrows(pairs.map(({ second }) => second).join(' '), rules);
    const board = await harness.ada.run('play', { rules });
    const names = ['Ada', say('computer.random')];
    const wins = [0, 0];

    for (const { first, second, winner } of pairs) {
      const seal = sealOn(board);
      const requests = harness.discord.requestCount;
      await harness.ada.press(board, `throw.${first}`);
      if (winner !== null) wins[winner] = (wins[winner] ?? 0) + 1;
      const sayings = [`saying.${first}.${second}`, `saying.${second}.${first}`];
      expect(lastRoundOn(board)).toMatchObject({
        throws: [`throw.${first}`, `throw.${second}`],
        winner: winner === null ? null : names[winner],
        saying: winner === null ? null : say(sayings[winner]),
      });
      expect(scoreOn(board)).toEqual({ names, wins });
      expect(harness.discord.requestCount - requests).toBe(1);
      expect(hashesOfOpenings(await harness.ada.press(board, 'button.proof'))).toEqual([seal]);
    }
    expect(harness.query('SELECT throw_0 AS first, throw_1 AS second, winner FROM rounds')).toEqual(
      pairs.map(({ first, second, winner }) => ({ first, second, winner })),
    );

    const unplayed = sealOn(board);
    await harness.ada.press(board, 'button.finish');
    expect(hashesOfOpenings(await harness.ada.press(board, 'button.proof'))).toContain(unplayed);
    expect(harness.channel.messages()).toEqual([board]);
  },
);

const NONE = { won: 0, lost: 0, drawn: 0 };
const talliesOf = async (member: Member) => statsOn(await member.run('stats')).computer;

describe('formats', () => {
  test.each([
    {
      n: 3,
      computer: 'scissors rock scissors',
      ending: say('ending.master', { name: 'Ada' }),
      outcome: 'won',
    },
    { n: 1, computer: 'rock rock paper', ending: say('ending.computer-better'), outcome: 'lost' },
    { n: 2, computer: 'paper scissors', ending: say('ending.even', { name: 'Ada' }), outcome: 'drawn' },
  ])('best of $n against $computer is $outcome', async ({ n, computer, ending, outcome }) => {
    const harness = await startHarness();
    harness.computerThrows(computer);
    const board = await harness.ada.run('best-of', { n });
    const requests = harness.discord.requestCount;
    for (const _ of computer.split(' ')) await harness.ada.press(board, 'throw.rock');
    expect(harness.discord.requestCount - requests).toBe(computer.split(' ').length);
    expect(board.text).toContain(ending);
    expect((await talliesOf(harness.ada))?.matches).toEqual({ ...NONE, [outcome]: 1 });
  });

  test('a lead that is sat on by using up rounds is no won match', async () => {
    const harness = await startHarness();
    harness.computerThrows('shears', 'boulder');
    const board = await harness.ada.run('play', { rules: 'boulder', rounds: 2 });
    await harness.ada.press(board, 'throw.boulder');
    await harness.ada.run('throw', { choice: 'nonsense' });
    expect(board).toSay('ending.master');
    expect(board).toSay('ending.win-withheld');
    expect((await talliesOf(harness.ada))?.matches).toEqual(NONE);
  });

  test('resigning costs nothing before the first round', async () => {
    const { ada } = await startHarness();
    expect(await ada.resign(await ada.run('best-of', { n: 3 }))).toSay('ending.called-off');
    expect(await ada.run('stats')).toSay('stats.none');
  });

  test('resigning loses a started match, even from ahead', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    harness.computerThrows('scissors');
    const board = await ada.press(await ada.run('best-of', { n: 3 }), 'throw.rock');
    expect(await ada.resign(board)).toSay('ending.resigned', {
      loser: 'Ada',
      winner: say('computer.random'),
    });
    expect(await talliesOf(ada)).toMatchObject({ rounds: { won: 1, lost: 0 }, matches: { won: 0, lost: 1 } });
  });

  test('Rematch starts the same game anew, once', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    const first = await ada.press(await ada.run('play', { rules: 'elements', rounds: 1 }), 'throw.fire');
    const second = await ada.press(first, 'button.rematch');
    expect(termsOn(second)).toEqual({
      title: say('title.elements'),
      format: say('format.rounds', { count: 1 }),
    });
    expectPrivate(await ada.press(first, 'button.rematch'), ada, sealOn(second));
    expect(harness.channel.messages()).toEqual([first, second]);
  });

  test('an even best-of says that it can end level', async () => {
    const { ada } = await startHarness();
    expect(await ada.run('best-of', { n: 2 })).toSay('goal.best-of-even', { wins: 2, half: 1 });
  });

  test('Rematch on a private copy of a public game is private', async () => {
    const { ada, channel } = await startHarness();
    const board = await ada.run('play', { rounds: 1 });
    const rematch = await ada.press(await ada.run('throw', { choice: 'rock' }), 'button.rematch');
    expect([rematch.onlyFor, welcomeOn(rematch)]).toEqual([ada.person, 'random']);
    expect(channel.messages()).toEqual([board]);
  });

  test('a private game and its rematch are seen by nobody else', async () => {
    const harness = await startHarness();
    const board = await harness.ada.press(
      await harness.ada.run('play', { rounds: 1, private: true }),
      'throw.rock',
    );
    const rematch = await harness.ada.press(board, 'button.rematch');
    expect([rematch.onlyFor, welcomeOn(rematch)]).toEqual([harness.ada.person, 'random']);
    expect(harness.channel.messages(harness.ben.person)).toEqual([]);
  });
});

describe('/throw', () => {
  test('with no game, starts an open run whose first round shows no seal', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('throw', { choice: ' SC ' });
    expect(notesOn(board)[0].toLowerCase()).toBe(say('format.open').toLowerCase());
    expect(lastRoundOn(board)?.throws[0]).toBe('throw.scissors');
    const proof = await harness.ada.press(board, 'button.proof');
    expect(proof).toSay('proof.round', { round: 2 });
    expect(proof).not.toSay('proof.round', { round: 1 });
    expect(proof.text).toContain(sealOn(board));
    expect(hashesOfOpenings(proof)).toEqual([]);
  });

  test.each([
    [{ choice: 'w', rules: 'five-elements' }, 'ambiguous-throw', { typed: 'w', choices: 'water or wind' }],
    [{ choice: '4' }, 'unknown-throw', { typed: '4' }],
  ] as const)('a first throw of %j is refused as %s, and starts nothing', async (options, code, values) => {
    const { ada } = await startHarness();
    expectRefusal(await ada.run('throw', options), ada, code, values);
    expectRefusal(await ada.run('resume'), ada, 'nothing-to-resume');
  });

  test('goes to the latest game in this channel, of the named rule set', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    const classic = await ada.run('play');
    const elements = await ada.run('play', { rules: 'elements' });
    const elsewhere = await ada.in(harness.server.addChannel({ name: 'other' })).run('play');
    await ada.run('throw', { choice: '1' });
    await ada.run('throw', { choice: '2', rules: 'classic' });
    expect(lastRoundOn(elements)?.throws[0]).toBe('throw.earth');
    expect(lastRoundOn(classic)?.throws[0]).toBe('throw.paper');
    expect(roundsPlayedOn(elsewhere)).toBe(0);
  });

  test('reads the word on the server’s buttons', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    await harness.manager().run('settings', { language: 'de' });
    await ada.run('play', { rules: 'boulder' });
    const board = await ada.run('throw', { choice: languageFor('de')('throw.boulder') });
    expect(lastRoundOn(board)?.throws[0]).toBe('throw.boulder');
  });

  test('reads an emoji of any skin tone', async () => {
    const { ada } = await startHarness();
    const board = await ada.run('throw', { choice: '🖖🏽', rules: 'lizard-spock' });
    expect(lastRoundOn(board)?.throws[0]).toBe('throw.spock');
  });

  test('and /resume bring up the duel that waits for the player, from any channel', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    await ada.press(await harness.duel(cleo, ada), 'throw.rock');
    const duel = await ben.press(await harness.duel(ada, ben), 'throw.rock');
    const elsewhere = ada.in(harness.server.addChannel({ name: 'other' }));
    await elsewhere.run('play');
    expectPrivate(await elsewhere.run('resume'), ada, duel.text);
    expectPrivate(await elsewhere.run('throw', { choice: 'rock' }), ada, duel.text);
    expect(harness.query('SELECT * FROM rounds')).toEqual([]);
  });

  test('plays nothing for someone who is in a last standing', async () => {
    const harness = await startHarness();
    await Hosted.start(harness, [harness.ben, harness.cleo], { format: 'last-standing' });
    expectRefusal(await harness.ben.run('throw', { choice: 'rock' }), harness.ben, 'throw-at-house');
    expect(roundsPlayedOn(await harness.ada.run('throw', { choice: 'rock' }))).toBe(1);
  });

  test('the first board catches up after its token has expired', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('play');
    await harness.pass(20 * MINUTE);
    await harness.ada.run('throw', { choice: 'rock' });
    expect(lastRoundOn(board)).toMatchObject({ round: 1, throws: ['throw.rock', expect.anything()] });
  });
});

describe('/resume', () => {
  test.each([true, false])('brings back a lost board (private: %s)', async (isPrivate) => {
    const harness = await startHarness();
    harness.expectedRefusals = [10008];
    harness.computerThrows('scissors scissors');
    const board = await harness.ada.press(
      await harness.ada.run('best-of', { n: 3, private: isPrivate }),
      'throw.rock',
    );
    board.delete();
    const copy = await harness.ada.run('resume');
    expectPrivate(copy, harness.ada, board.text);
    expect(await harness.ada.press(copy, 'throw.rock')).toSay('ending.master');
  });

  test('a game that ends on a copy ends on its first board too', async () => {
    const { ada } = await startHarness();
    const board = await ada.run('play', { rounds: 1 });
    const copy = await ada.press(await ada.run('resume'), 'throw.rock');
    expect(board.text).toBe(copy.text);
  });

  test('leads on to each older game, and round again', async () => {
    const { ada } = await startHarness();
    for (const n of [3, 5, 7]) await ada.run('best-of', { n });
    let copy = await ada.run('resume');
    for (const [place, count] of [
      [1, 7],
      [2, 5],
      [3, 3],
      [1, 7],
    ]) {
      expect(copy).toSay('resume.one-of', { place, count: 3 });
      expect(termsOn(copy)?.format).toBe(say('format.best-of', { count }));
      copy = await ada.press(copy, 'button.next-game');
    }
  });

  test('reaches a game whose channel is gone, but not one in another server', async () => {
    const harness = await startHarness();
    const gone = harness.server.addChannel({ name: 'gone' });
    await harness.ada.in(gone).run('play');
    gone.delete();
    const abroad = harness.ada.in(harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
    expectRefusal(await abroad.run('resume'), abroad, 'nothing-to-resume');
    expect(welcomeOn(await harness.ada.run('resume'))).toBe('random');
  });
});

describe('a game left for a day', () => {
  test('is forfeited if it is a started match', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    const board = await ada.press(await ada.run('best-of', { n: 5 }), 'throw.rock');
    await harness.pass(DAY);
    expect(board).toSay('ending.left', { winner: say('computer.random') });
    expect((await talliesOf(ada))?.matches).toEqual({ ...NONE, lost: 1 });
    expect(harness.query('SELECT * FROM messages')).toEqual([]);
  });

  test('closes at no cost if it is an untouched match or an open run', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    const untouched = await ada.run('best-of', { n: 5 });
    const run = await ada.press(await ada.run('play'), 'throw.rock');
    await harness.pass(DAY);
    expect(untouched).toSay('ending.called-off');
    expect(buttonKeys(run)).toContain('button.rematch');
    expect((await talliesOf(ada))?.matches).toEqual(NONE);
    expect(harness.query('SELECT * FROM messages')).toEqual([]);
  });

  test('gets its whole day again after our downtime', async () => {
    const harness = await startHarness();
    const board = await harness.ada.press(await harness.ada.run('best-of', { n: 5 }), 'throw.rock');
    await harness.restart(3 * DAY);
    await harness.pass(23 * HOUR);
    expect(buttonKeys(board)).toContain('button.resign');
    await harness.pass(HOUR);
    expect(board).toSay('ending.left');
  });
});
