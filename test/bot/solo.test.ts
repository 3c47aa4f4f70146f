import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/app/clock.ts';
import { expectPrivate, labels, startHarness } from '../support/harness.ts';
import { labelOf, PAIRINGS } from '../support/sayings.ts';
import { hashesOfOpenings, sealOn } from '../support/seals.ts';
import { Hosted } from '../support/tournament.ts';

test.each(PAIRINGS)(
  'every pair of $rules agrees with the table, and every seal opens',
  async ({ rules, pairs }) => {
    const harness = await startHarness();
    harness.computerThrows(pairs.map(({ second }) => second).join(' '), rules);
    const board = await harness.ada.run('play', { rules });
    const wins = [0, 0];

    for (const { first, winner, saying } of pairs) {
      const seal = sealOn(board.text);
      const requests = harness.discord.requestCount;
      await harness.ada.press(board, labelOf(first));
      if (winner !== null) wins[winner] = (wins[winner] ?? 0) + 1;
      expect(board.text).toContain(
        winner === null ? saying : `${saying}. ${['Ada', 'Computer'][winner]} wins`,
      );
      expect(board.text).toContain(`Ada ${wins[0]} – ${wins[1]} Computer`);
      expect(hashesOfOpenings(board.text)).toEqual([seal]);
      expect(harness.discord.requestCount - requests).toBe(1);
    }
    expect(harness.query('SELECT throw_0 AS first, throw_1 AS second, winner FROM rounds')).toEqual(
      pairs.map(({ first, second, winner }) => ({ first, second, winner })),
    );

    const unplayed = sealOn(board.text);
    await harness.ada.press(board, 'Finish');
    expect(hashesOfOpenings(board.text)).toContain(unplayed);
    expect(harness.channel.messages()).toEqual([board]);
  },
);

describe('formats', () => {
  test.each([
    { n: 3, computer: 'scissors rock scissors', end: 'Ada is a master', tally: '1 won · 0 lost · 0 drawn' },
    { n: 1, computer: 'rock rock paper', end: 'computer is the better', tally: '0 won · 1 lost · 0 drawn' },
    { n: 2, computer: 'paper scissors', end: 'evenly matched', tally: '0 won · 0 lost · 1 drawn' },
  ])('best of $n against $computer', async ({ n, computer, end, tally }) => {
    const harness = await startHarness();
    harness.computerThrows(computer);
    const board = await harness.ada.run('best-of', { n });
    const requests = harness.discord.requestCount;
    for (const _ of computer.split(' ')) await harness.ada.press(board, 'Rock');
    expect(harness.discord.requestCount - requests).toBe(computer.split(' ').length);
    expect(board.text).toContain(end);
    expect(await harness.ada.read('stats')).toContain(`Matches: ${tally}`);
  });

  test('a lead that is sat on by using up rounds is no won match', async () => {
    const harness = await startHarness();
    harness.computerThrows('shears', 'boulder');
    const board = await harness.ada.run('play', { rules: 'boulder', rounds: 2 });
    await harness.ada.press(board, 'Boulder');
    await harness.ada.run('throw', { choice: 'nonsense' });
    expect(board.text).toMatch(/master of the game[\s\S]*not tallied as a won match/);
    expect(await harness.ada.read('stats')).toContain('Matches: 0 won · 0 lost · 0 drawn');
  });

  test('resigning loses a started match, even from ahead, and costs nothing before it', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    expect((await ada.press(await ada.run('best-of', { n: 3 }), 'Resign')).text).toContain('Called off');
    harness.computerThrows('scissors');
    const board = await ada.press(await ada.run('best-of', { n: 3 }), 'Rock');
    expect((await ada.press(board, 'Resign')).text).toContain('Ada resigned. Computer wins the match.');
    expect(await ada.read('stats')).toMatch(/Rounds: 1 won · 0 lost.*\nMatches: 0 won · 1 lost/);
  });

  test('Rematch starts the same game anew, once', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    const first = await ada.press(await ada.run('play', { rules: 'elements', rounds: 1 }), 'Fire');
    const second = await ada.press(first, 'Rematch');
    expect(second.text).toContain('Earth, Fire, Water · 1 round\n');
    expectPrivate(await ada.press(first, 'Rematch'), ada, sealOn(second.text));
    expect(harness.channel.messages()).toEqual([first, second]);
  });

  test('an even best-of says that it can end level', async () => {
    const { ada } = await startHarness();
    expect(await ada.read('best-of', { n: 2 })).toContain('First to 2 wins, or level at 1–1');
  });

  test('Rematch on a private copy of a public game is private', async () => {
    const { ada, channel } = await startHarness();
    const board = await ada.run('play', { rounds: 1 });
    expectPrivate(await ada.press(await ada.run('throw', { choice: 'rock' }), 'Rematch'), ada, 'Welcome');
    expect(channel.messages()).toEqual([board]);
  });

  test('a private game and its rematch are seen by nobody else', async () => {
    const harness = await startHarness();
    const board = await harness.ada.press(
      await harness.ada.run('play', { rounds: 1, private: true }),
      'Rock',
    );
    expectPrivate(await harness.ada.press(board, 'Rematch'), harness.ada, 'Welcome');
    expect(harness.channel.messages(harness.ben.person)).toEqual([]);
  });
});

describe('/throw', () => {
  test('with no game, starts an open run whose first round shows no seal', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('throw', { choice: ' SC ' });
    expect(board.text).toMatch(/open run[\s\S]*Ada threw ✂️ scissors[\s\S]*Round 2 sealed/);
    expect(board.text).not.toContain('opened');
  });

  test('a mistyped or ambiguous first throw starts nothing', async () => {
    const { ada } = await startHarness();
    expectPrivate(
      await ada.run('throw', { choice: 'w', rules: 'five-elements' }),
      ada,
      'could be water or wind',
    );
    expectPrivate(await ada.run('throw', { choice: '4' }), ada, '“4” is not a throw');
    expectPrivate(await ada.run('resume'), ada, 'no unfinished game');
  });

  test('goes to the latest game in this channel, of the named rule set', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    const classic = await ada.run('play');
    const elements = await ada.run('play', { rules: 'elements' });
    const elsewhere = await ada.in(harness.server.addChannel({ name: 'other' })).run('play');
    await ada.run('throw', { choice: '1' });
    await ada.run('throw', { choice: '2', rules: 'classic' });
    expect(elements.text).toContain('Ada threw 🌍 earth');
    expect(classic.text).toContain('Ada threw 📄 paper');
    expect(elsewhere.text).toContain('Welcome');
  });

  test('reads the word on the server’s buttons, and an emoji of any skin tone', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    harness.server.locale = 'de';
    await ada.run('play', { rules: 'boulder' });
    expect(await ada.read('throw', { choice: 'Fels' })).toContain('Ada threw 🪨 boulder');
    expect(await ada.read('throw', { choice: '🖖🏽', rules: 'lizard-spock' })).toContain(
      'Ada threw 🖖 Spock',
    );
  });

  test('and /resume bring up the duel that waits for the player, from any channel', async () => {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    await ada.press(await harness.duel(ada, cleo), 'Rock');
    const duel = await harness.duel(ben, ada);
    const elsewhere = ada.in(harness.server.addChannel({ name: 'other' }));
    await elsewhere.run('play');
    expectPrivate(await elsewhere.run('resume'), ada, duel.text);
    expectPrivate(await elsewhere.run('throw', { choice: 'rock' }), ada, duel.text);
    expect(harness.query('SELECT * FROM rounds')).toEqual([]);
  });

  test('plays nothing for someone who is in a last standing', async () => {
    const harness = await startHarness();
    await Hosted.start(harness, [harness.ben, harness.cleo], { format: 'last-standing' });
    expectPrivate(await harness.ben.run('throw', { choice: 'rock' }), harness.ben, 'buttons on its message');
    expect(await harness.ada.read('throw', { choice: 'rock' })).toContain('1 played');
  });

  test('the first board catches up after its token has expired', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('play');
    await harness.pass(20 * MINUTE);
    await harness.ada.run('throw', { choice: 'rock' });
    expect(board.text).toContain('Round 1: Ada threw 🪨 rock');
  });
});

describe('/resume', () => {
  test.each([true, false])('brings back a lost board (private: %s)', async (isPrivate) => {
    const harness = await startHarness();
    harness.expectedRefusals = [10008];
    harness.computerThrows('scissors scissors');
    const board = await harness.ada.press(
      await harness.ada.run('best-of', { n: 3, private: isPrivate }),
      'Rock',
    );
    board.delete();
    const copy = await harness.ada.run('resume');
    expectPrivate(copy, harness.ada, board.text);
    expect((await harness.ada.press(copy, 'Rock')).text).toContain('master of the game');
  });

  test('a game that ends on a copy ends on its first board too', async () => {
    const { ada } = await startHarness();
    const board = await ada.run('play', { rounds: 1 });
    const copy = await ada.press(await ada.run('resume'), 'Rock');
    expect(board.text).toBe(copy.text);
  });

  test('leads on to each older game, and round again', async () => {
    const { ada } = await startHarness();
    for (const n of [3, 5, 7]) await ada.run('best-of', { n });
    let copy = await ada.run('resume');
    const seen = [];
    for (let turn = 0; turn < 4; turn++) {
      seen.push(/game (\d) of 3[\s\S]*best of (\d)/.exec(copy.text)?.slice(1).join(': '));
      copy = await ada.press(copy, 'Next game');
    }
    expect(seen).toEqual(['1: 7', '2: 5', '3: 3', '1: 7']);
  });

  test('reaches a game whose channel is gone, but not one in another server', async () => {
    const harness = await startHarness();
    const gone = harness.server.addChannel({ name: 'gone' });
    await harness.ada.in(gone).run('play');
    gone.delete();
    const abroad = harness.ada.in(harness.discord.addServer({ name: 'Other' }).addChannel({ name: 'games' }));
    expect(await abroad.read('resume')).toContain('no unfinished game');
    expect(await harness.ada.read('resume')).toContain('Welcome');
  });
});

describe('a game left for a day', () => {
  test('is forfeited if it is a started match, and otherwise closes at no cost', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    const started = await ada.press(await ada.run('best-of', { n: 5 }), 'Rock');
    const untouched = await ada.run('best-of', { n: 5 });
    const run = await ada.press(await ada.run('play'), 'Rock');
    await harness.pass(DAY);
    expect(started.text).toContain('wins by forfeit');
    expect(untouched.text).toContain('Called off');
    expect(labels(run)).toContain('Rematch');
    expect(await ada.read('stats')).toContain('Matches: 0 won · 1 lost · 0 drawn');
    expect(harness.query('SELECT * FROM boards')).toEqual([]);
  });

  test('gets its whole day again after our downtime', async () => {
    const harness = await startHarness();
    const board = await harness.ada.press(await harness.ada.run('best-of', { n: 5 }), 'Rock');
    await harness.restart(3 * DAY);
    await harness.pass(23 * HOUR);
    expect(labels(board)).toContain('Resign');
    await harness.pass(HOUR);
    expect(board.text).toContain('forfeit');
  });
});
