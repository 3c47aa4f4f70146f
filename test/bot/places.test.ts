import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/app/process/clock.ts';
import { buttonKeys, expectRefusal, pattern } from '../support/catalogue.ts';
import { onlyBoard } from '../support/duels.ts';
import { startHarness } from '../support/harness.ts';
import { placesOn, roundsPlayedOn, statsOn } from '../support/reading.ts';

test('a duel in a thread counts for its server', async () => {
  const harness = await startHarness();
  const thread = harness.server.addThread(harness.channel, { name: 'arena' });
  await harness.beat(harness.ada.in(thread), harness.ben.in(thread));
  expect(placesOn(await harness.ada.run('leaderboard', { board: 'rating' }))[0]?.name).toBe('Ada');
});

describe('in a group DM', () => {
  async function bensThrowIsDue() {
    const harness = await startHarness();
    const group = harness.discord.addGroupChannel([harness.ada.person, harness.ben.person]);
    const [ada, ben] = [harness.ada.in(group), harness.ben.in(group)];
    return { harness, ada, ben, board: await ada.press(await harness.timedDuel(ada, ben), 'throw.rock') };
  }

  test('a duel is unrated, and counts in no server', async () => {
    const { harness, ada, ben, board } = await bensThrowIsDue();
    expect(board.revisions[0]).toSay('rated-status.no-server');
    expect(await ben.press(board, 'throw.scissors')).toSay('rated-status.no-server');
    expect(statsOn(await ada.run('stats')).people?.matches.won).toBe(1);
    expect(await harness.ada.run('stats')).toSay('stats.none');
  });

  test('a repeated throw repairs a board that could not be edited', async () => {
    const { harness, ada, board } = await bensThrowIsDue();
    await harness.restart(HOUR);
    expect(board).toSay('clock.pace');
    await ada.press(board, 'throw.rock');
    expect(board).not.toSay('clock.pace');
    const whispers = ada.channel.messages(ada.person).filter(({ onlyFor }) => onlyFor);
    expect(whispers).toMatchObject([{ text: expect.stringMatching(pattern('duel.locked')) }]);
  });

  test('a late press shows the end of a duel whose board could not be edited', async () => {
    const { harness, ben, board } = await bensThrowIsDue();
    await harness.restart(HOUR);
    await harness.pass(DAY);
    expect(buttonKeys(board)).toContain('button.resign');
    expect(await ben.press(board, 'throw.rock')).toSay('ending.forfeit', { loser: 'Ben' });
  });
});

test('where only the player installed the app, a deadline is drawn through the latest token', async () => {
  const harness = await startHarness();
  const server = harness.discord.addServer({ name: 'Abroad', botInstalled: false });
  const channel = server.addChannel({ name: 'chat' });
  const [ada, ben] = [harness.ada.in(channel), harness.ben.in(channel)];
  const board = await ada.run('best-of', { n: 3, opponent: ben.person, seconds: 600 });
  await harness.pass(9 * MINUTE);
  await ben.press(board, 'throw.rock');
  await ada.press(await ada.press(onlyBoard(channel), 'throw.paper'), 'throw.rock');
  await harness.pass(10 * MINUTE);
  expect(onlyBoard(channel)).toSay('ending.forfeit', { loser: 'Ben' });
});

describe('where replies are forced private', () => {
  async function adaInStrictServer() {
    const harness = await startHarness();
    const server = harness.discord.addServer({ name: 'Strict', botInstalled: false });
    return {
      ada: harness.ada.in(server.addChannel({ name: 'chat', externalApps: false })),
      ben: harness.ben,
    };
  }

  test('a duel says why it cannot start', async () => {
    const { ada, ben } = await adaInStrictServer();
    expectRefusal(await ada.run('play', { opponent: ben.person }), ada, 'replies-forced-private');
    expectRefusal(await ada.run('resume'), ada, 'nothing-to-resume');
  });

  test('solo play works', async () => {
    const { ada } = await adaInStrictServer();
    expect(roundsPlayedOn(await ada.press(await ada.run('play'), 'throw.rock'))).toBe(1);
  });
});

test('a DM with the bot has nobody to challenge', async () => {
  const harness = await startHarness();
  const ada = harness.ada.in(harness.discord.addDirectChannel(harness.ada.person));
  expectRefusal(await ada.run('play', { open: true }), ada, 'duel-needs-company');
});
