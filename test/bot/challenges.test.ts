import { describe, expect, test } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import type { Person } from '../../src/sandbox/index.ts';
import { buttonKeys, expectRefusal } from '../support/catalogue.ts';
import { type Harness, startHarness, UNCHECKED } from '../support/harness.ts';
import { scoreOn, turnOn, welcomeOn } from '../support/reading.ts';

describe('an open challenge', () => {
  test('pings nobody', async () => {
    const { ada } = await startHarness();
    expect((await ada.run('play', { open: true })).pinged).toEqual([]);
  });

  test('cannot be accepted by its maker', async () => {
    const { ada, ben } = await startHarness();
    const board = await ada.press(await ada.run('play', { open: true }), 'throw.rock');
    await ada.press(board, 'throw.paper');
    expect(ada.newest).toSay('duel.locked');
    expect(board).toSay('challenge.open', { name: 'Ada' });
    expect(await ben.press(board, 'throw.paper')).toSay('ending.won', { winner: 'Ben' });
  });

  test('that ten people accept together seats one', async () => {
    const harness = await startHarness();
    const board = await harness.ada.run('play', { open: true });
    const [taker, ...others] = Array.from({ length: 10 }, (_, index) => harness.member(`Taker ${index}`));
    const [taken, ...refused] = await Promise.all(
      [taker, ...others].map((member) => member.press(board, 'throw.rock')),
    );
    expect(taken).toBe(board);
    expect(scoreOn(board)?.names).toEqual(['Ada', 'Taker 0']);
    expect(turnOn(board)).toMatchObject({ thrown: 'Taker 0', waiting: 'Ada' });
    for (const [index, answer] of refused.entries())
      expectRefusal(answer, others[index], 'not-your-duel', { first: 'Ada', second: 'Taker 0' });
  });

  test('is cancelled by its maker', async () => {
    const { ada } = await startHarness();
    const board = await ada.run('play', { open: true });
    expect(await ada.press(board, 'button.cancel')).toSay('challenge.cancelled', { name: 'Ada' });
  });
});

describe('a challenge to one person', () => {
  async function benChallenged() {
    const harness = await startHarness();
    const { ada, ben, cleo } = harness;
    return { harness, ada, ben, cleo, board: await ada.run('play', { opponent: ben.person }) };
  }

  test('takes no answer from an onlooker', async () => {
    const { cleo, board } = await benChallenged();
    const answers = ['throw.rock', 'throw.paper', 'throw.scissors', 'button.decline', 'button.cancel'];
    expect(buttonKeys(board)).toEqual([...answers, 'button.rules']);
    for (const button of answers)
      expectRefusal(await cleo.press(board, button), cleo, 'not-your-duel', { first: 'Ada', second: 'Ben' });
  });

  test('is declined by its target only', async () => {
    const { ada, ben, board } = await benChallenged();
    expectRefusal(await ada.press(board, 'button.decline'), ada, 'own-challenge');
    expect(await ben.press(board, 'button.decline')).toSay('challenge.declined', { target: 'Ben' });
  });

  test('is cancelled by its maker only', async () => {
    const { ada, ben, board } = await benChallenged();
    expectRefusal(await ben.press(board, 'button.cancel'), ben, 'not-your-challenge', { name: 'Ada' });
    expect(await ada.press(board, 'button.cancel')).toSay('challenge.cancelled', { name: 'Ada' });
  });

  test('never blocks its target', async () => {
    const { harness, ben, cleo } = await benChallenged();
    expect(await ben.run('throw', { choice: 'rock' })).not.toSay('duel.comes-first');
    expect(await harness.beat(ben, cleo)).toSay('ending.won', { winner: 'Ben' });
  });

  test('that is ignored expires across a restart, at no cost', async () => {
    const { harness, ada, board } = await benChallenged();
    await harness.restart(9 * MINUTE);
    await harness.pass(10 * MINUTE);
    expect(board).toSay('challenge.expired');
    expect(buttonKeys(board)).toEqual([]);
    expect(await ada.run('stats')).toSay('stats.none');
  });

  test('accepted after nine minutes, when its maker has left for good, is called off', async () => {
    const { harness, ada, ben, board } = await benChallenged();
    await harness.pass(9 * MINUTE);
    await ben.press(board, 'throw.rock');
    await harness.pass(MINUTE);
    await harness.pass(DAY);
    expect(ada.newest).toSay('ending.called-off');
    for (const member of [ada, ben]) expect(await member.run('stats')).toSay('stats.none');
  });
});

describe('the context menu', () => {
  const challenge = (harness: Harness, target: Person) =>
    harness.answer(harness.discord.runOnUser(harness.ada.person, harness.channel, 'Challenge', target));

  test('challenges a person', async () => {
    const harness = await startHarness();
    expect((await challenge(harness, harness.ben.person)).pinged).toEqual([harness.ben.person.id]);
  });

  test('on the bot itself starts a solo game', async () => {
    const harness = await startHarness();
    expect(welcomeOn(await challenge(harness, harness.discord.botUser))).toBe('random');
  });

  test('on oneself is refused', async () => {
    const harness = await startHarness();
    expectRefusal(await challenge(harness, harness.ada.person), harness.ada, 'challenge-self');
  });

  test('on another bot is refused', async () => {
    const harness = await startHarness();
    const beep = harness.discord.addPerson({ name: 'Beep', bot: true });
    expectRefusal(await challenge(harness, beep), harness.ada, 'challenge-bot', { name: 'Beep' });
  });
});

describe('options', () => {
  test('that contradict each other are told which', async () => {
    const { ada, ben } = await startHarness();
    expectRefusal(await ada.run('play', { opponent: ben.person, open: true }), ada, 'opponent-and-open');
    expectRefusal(await ada.run('play', { open: true, private: true }), ada, 'private-duel');
    expectRefusal(await ada.run('play', { seconds: 30 }), ada, 'seconds-without-duel');
  });

  test('that are out of range are told the range', async () => {
    const { ada } = await startHarness();
    const answer = await ada.run('play', { open: true, seconds: 5 }, UNCHECKED);
    expectRefusal(answer, ada, 'count-out-of-range', { min: 10, max: 600 });
  });
});

describe('challenges that nobody accepts', () => {
  test('ping one person three times in ten minutes', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    for (let ping = 0; ping < 3; ping++)
      await ada.press(await ada.run('play', { opponent: ben.person }), 'button.cancel');
    expectRefusal(await ada.run('play', { opponent: ben.person }), ada, 'too-many-challenges');
    await harness.pass(10 * MINUTE);
    expect((await ada.run('play', { opponent: ben.person })).pinged).toEqual([ben.person.id]);
  });

  test('ping ten people in ten minutes', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    for (let ping = 0; ping < 10; ping++) {
      await harness.pass(30 * SECOND);
      expect((await ada.run('play', { opponent: harness.member('Other').person })).pinged).toHaveLength(1);
    }
    expectRefusal(await ada.run('play', { opponent: ben.person }), ada, 'too-many-challenges');
    await harness.pass(10 * MINUTE);
    expect((await ada.run('play', { opponent: ben.person })).pinged).toEqual([ben.person.id]);
  });
});
