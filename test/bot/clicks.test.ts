import { describe, expect, test, vi } from 'vitest';
import { SECOND } from '../../src/app/clock.ts';
import { expectPrivate, type Harness, idOf, labels, startHarness, UNCHECKED } from '../support/harness.ts';
import { holdNextRequest } from '../support/hold.ts';

const roundsStored = (harness: Harness) => harness.query('SELECT 1 FROM rounds').length;

describe('a click counts once, in its own round', () => {
  test('delivered twice', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [40060];
    const board = await harness.ada.run('play');
    const click = await harness.discord.press(harness.ada.person, board, 'Rock');
    void harness.discord.redeliver(click);
    await vi.waitUntil(() => harness.discord.refusals.length > 0, { timeout: 10_000 });
    expect(roundsStored(harness)).toBe(1);
    expect(board.text).toContain('1 played');
  });

  test('two different throws at once', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('play');
    await Promise.all([harness.ada.press(board, 'Rock'), harness.ada.press(board, 'Paper')]);
    expect(harness.query('SELECT throw_0 FROM rounds')).toEqual([{ throw_0: 'rock' }]);
    expect(board.text).toMatch(/Ada threw 🪨 rock[\s\S]*1 played/);
  });

  test('a stale click for another throw redraws the true board, and is told that it did not count', async () => {
    const harness = await startHarness();
    const { ada } = harness;
    const board = await ada.run('best-of', { n: 5 });
    const copy = await ada.run('resume');
    await ada.press(board, 'Rock');
    await ada.press(copy, 'Paper');
    expect(copy.text).toBe(board.text);
    expectPrivate(ada.newest, ada, 'did not count');
    expect(roundsStored(harness)).toBe(1);
  });

  test('a repeat says nothing, also of the click that ended the game', async () => {
    const { ada, channel } = await startHarness();
    const board = await ada.run('play', { rounds: 2 });
    for (const rock of [1, 2].map((round) => idOf(board, 'Rock').replace(':1:rock', `:${round}:rock`)))
      for (const _ of [1, 2]) await ada.press(board, rock, UNCHECKED);
    expect(channel.messages(ada.person)).toEqual([board]);
  });

  test.each(['Rock', 'Resign'])(
    '%s, pressed after the clock has ended the game, is told so',
    async (label) => {
      const harness = await startHarness();
      const { ada, ben } = harness;
      const board = await ada.press(await harness.round(await harness.duel(ada, ben), ada, ben), 'Rock');
      const late = idOf(board, label);
      await harness.pass(60 * SECOND);
      await ben.press(board, late, UNCHECKED);
      expectPrivate(ben.newest, ben, 'already over');
    },
  );

  test('play on a copy reaches the first board', async () => {
    const { ada } = await startHarness();
    const board = await ada.run('best-of', { n: 5 });
    const copy = await ada.press(await ada.run('resume'), 'Rock');
    expect(board.text).toBe(copy.text);
  });
});

test('an onlooker who presses every button gets private answers and changes nothing', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const boards = [
    await ada.run('play'),
    await ada.run('best-of', { n: 3 }),
    await ada.press(await ada.run('play'), 'Finish'),
  ];
  const before = harness.query('SELECT * FROM games');
  for (const board of boards) {
    for (const label of labels(board)) {
      expectPrivate(
        await ben.press(board, label),
        ben,
        label === 'Rules' ? 'Paper covers rock' : 'belongs to Ada',
      );
    }
  }
  expect(harness.query('SELECT * FROM games')).toEqual(before);
});

describe('drawings keep their order', () => {
  test('behind a slow one, presses are acknowledged and one merged edit follows', async () => {
    const harness = await startHarness();
    const { discord, ada } = harness;
    const board = await ada.run('play');
    const inRound = (round: number) => idOf(board, 'Rock').replace(/:\d+:rock$/, `:${round}:rock`);
    const release = holdNextRequest(discord);
    const presses = [1, 2, 3].map((round) => discord.press(ada.person, board, inRound(round), UNCHECKED));

    expect((await presses[1])?.callbackType).toBe(6);
    harness.clock.advance(SECOND);
    expect((await presses[2])?.callbackType).toBe(6);
    release();
    await harness.bot?.idle();
    expect(board.revisions.map((text) => /(\d) played/.exec(text)?.[1])).toEqual([undefined, '1', '3']);
  });

  test('fifty quick presses at 150 ms of latency are all answered, and the board never goes back', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('play');
    const first = idOf(board, 'Rock');
    harness.discord.latencyMs = 150;
    await Promise.all(
      Array.from({ length: 50 }, (_, index) =>
        harness.ada.press(board, first.replace(':1:rock', `:${index + 1}:rock`), UNCHECKED),
      ),
    );
    const shown = board.revisions.map((text) => Number(/(\d+) played/.exec(text)?.[1] ?? 0));
    expect(shown).toEqual(shown.toSorted((a, b) => a - b));
    expect(shown.at(-1)).toBe(50);
  });
});

describe('when sending fails', () => {
  test('a missed answer keeps the round, and the next press repairs the board', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('play');
    harness.discord.inject({ when: () => true, fail: { status: 404, code: 10062 } });
    await harness.discord.press(harness.ada.person, board, 'Rock');
    await harness.ada.press(board, 'Paper');
    expect(board.text).toMatch(/Ada threw 🪨 rock[\s\S]*1 played/);
  });

  test('an answer that arrived but was not confirmed counts as given', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [40060];
    const board = await harness.ada.run('play');
    harness.discord.inject({ when: () => true, loseAnswer: true });
    await harness.ada.press(board, 'Rock');
    expect(harness.channel.messages(harness.ada.person)).toEqual([board]);
    expect(roundsStored(harness)).toBe(1);
  });

  test('no token reaches the log', async () => {
    const harness = await startHarness();
    harness.discord.inject({ when: () => true, fail: { status: 404, code: 10062 } });
    const { token } = await harness.discord.run(harness.ada.person, harness.channel, 'play');
    await harness.bot?.idle();
    const logged = JSON.stringify(harness.logs);
    expect(logged).toContain('10062');
    expect(logged).not.toContain(token);
    expect(logged).not.toContain(harness.discord.token);
  });
});

test('an unexpected error undoes the click, and gives a reference that is in the log', async () => {
  const harness = await startHarness();
  harness.expectsErrors = true;
  const board = await harness.ada.run('play');
  harness.query("CREATE TRIGGER broken BEFORE INSERT ON standings BEGIN SELECT raise(ABORT, 'broken'); END");
  const answer = await harness.ada.press(board, 'Rock');
  expectPrivate(answer, harness.ada, `\`${harness.logs.find(({ level }) => level === 'error')?.reference}\``);
  expect(answer.text).not.toContain('broken');
  expect(roundsStored(harness)).toBe(0);
  harness.query('DROP TRIGGER broken');
  expect((await harness.ada.press(board, 'Rock')).text).toContain('1 played');
});
