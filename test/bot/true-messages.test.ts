import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { settle, withButton } from '../support/game-night.ts';
import { startHarness } from '../support/harness.ts';

const FOREVER = { times: Infinity };

test('a challenge still highlights the opponent after the challenger’s throw', async () => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const board = await ada.press(await harness.duel(ada, ben), 'throw.rock');
  expect(board.mentioned).toEqual([ben.person.id]);
});

test('a board that pings the second player still highlights the first', async () => {
  const harness = await startHarness();
  const { ada, ben, channel } = harness;
  const board = await ben.press(await harness.duel(ada, ben), 'throw.rock');
  await harness.pass(30 * SECOND);
  await ada.press(board, 'throw.rock');
  for (const _ of [1, 2]) await harness.pass(31 * SECOND);
  const [latest] = channel.messages();
  expect(latest.pinged).toEqual([ada.person.id]);
  expect(latest.mentioned).toEqual([ada.person.id, ben.person.id]);
});

test.each([true, false])('a voided duel says so first, and has no cup (rated: %s)', async (rated) => {
  const harness = await startHarness();
  const { ada, ben } = harness;
  const board = await harness.round(await harness.duel(ada, ben, { n: 1, rated }), ada, ben);
  await harness.manager().run('referee void-pair', { player: ada.person, other: ben.person, period: 'hour' });
  expect(board.text.split('\n')[0]).toSay('rated-status.voided');
  expect(board.text).not.toContain('🏆');
});

test('a tell counts only the rounds since the reader’s memory was erased', async () => {
  const harness = await startHarness();
  const { ada } = harness;
  const board = await ada.run('play', { computer: 'reader' });
  const throwRock = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      harness.clock.time += 200;
      await ada.press(board, 'throw.rock');
    }
  };
  await throwRock(30);
  await ada.confirm(await ada.run('stats'), 'button.erase');
  await throwRock(25);
  await ada.press(board, 'button.finish');
  expect(ada.newest).toSay('tell.favourite', { count: 25, of: 25 });
});

test('a board that could not be deleted after its repost is deleted later', async () => {
  const harness = await startHarness();
  const { ada, ben, channel, discord } = harness;
  const board = await harness.drawnDuel(ada, ben);
  const heal = discord.inject({
    ...FOREVER,
    when: ({ method }) => method === 'DELETE',
    fail: { status: 500 },
  });
  await harness.pass(MINUTE + SECOND);
  expect(channel.messages()).toHaveLength(2);
  heal();
  await harness.restart();
  expect(board.deleted).toBe(true);
  expect(channel.messages()).toHaveLength(1);
});

test('a post whose answer was lost is brought up to date when it is found', async () => {
  const harness = await startHarness();
  const { ada, ben, cleo, channel, discord } = harness;
  harness.expectedRefusals = [10008];
  const lobby = await ada.run('tournament');
  const heal = discord.inject({
    ...FOREVER,
    when: ({ method, path }) => method === 'POST' && path.startsWith('/channels'),
    loseAnswer: true,
  });
  await ben.press(lobby, 'button.join');
  lobby.delete();
  await cleo.run('tournament');
  await settle(harness);
  await ben.deleteData();
  heal();
  for (const _ of [1, 2, 3]) await harness.pass(10 * SECOND);
  const found = withButton(channel, 'button.join').filter(({ text }) => text.includes('Ada'));
  expect(found).toHaveLength(1);
  expect(found[0]).toSay('lobby.count', { count: 0 });
});
