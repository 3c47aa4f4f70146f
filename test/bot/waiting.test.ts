import { PermissionFlagsBits } from 'discord-api-types/v10';
import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { duelAwaitingLeader, endings, idsOf, onlyBoard } from '../support/duels.ts';
import { idOf, startHarness } from '../support/harness.ts';
import { holdRequests } from '../support/hold.ts';
import { ratingChangesOn, scoreOn, turnOn } from '../support/reading.ts';

const WAIT = { timeout: 20_000 };

/**
 * Ada leads 1–0 by a throw made an hour before Ben accepted, so the duel is not live.
 * Ben has thrown again, and she has used no hours.
 */
async function slowDuel() {
  const harness = await startHarness();
  const { ada, ben, channel } = harness;
  await ada.press(await harness.duel(ada, ben, { n: 5 }), 'throw.paper');
  await harness.pass(HOUR);
  await ben.press(onlyBoard(channel), 'throw.rock');
  await ben.press(onlyBoard(channel), 'throw.rock');
  await harness.pass(SECOND);
  return harness;
}

describe('a new duel', () => {
  test('waits two days for a throw', async () => {
    const harness = await startHarness();
    const board = await harness.ben.press(await harness.duel(harness.ada, harness.ben), 'throw.rock');
    expect(turnOn(board)?.deadline).toBe(harness.clock.time + 2 * DAY);
    expect(board).toSay('duel.waiting', { seconds: 60 });
  });

  test('is live after a round in which both threw within one clock', async () => {
    const harness = await startHarness();
    const board = await harness.ben.press(await harness.duel(harness.ada, harness.ben), 'throw.rock');
    await harness.pass(59 * SECOND);
    await harness.ada.press(board, 'throw.paper');
    expect(turnOn(board)?.deadline).toBe(harness.clock.time + MINUTE);
    expect(board).not.toSay('clock.hours');
  });

  test('stays waiting after a slower round', async () => {
    const harness = await startHarness();
    await harness.ben.press(await harness.duel(harness.ada, harness.ben), 'throw.rock');
    await harness.pass(61 * SECOND);
    await harness.ada.press(onlyBoard(harness.channel), 'throw.paper');
    await harness.pass(HOUR);
    expect(turnOn(onlyBoard(harness.channel))?.round).toBe(2);
    expect(onlyBoard(harness.channel)).toSay('clock.hours');
    expect(endings(harness)).toEqual([null]);
  });

  test('that is accepted late pings its challenger at once', async () => {
    const harness = await startHarness();
    const { ada, ben } = harness;
    const challenge = await ada.run('play', { opponent: ben.person });
    await harness.pass(9 * MINUTE);
    await ben.press(challenge, 'throw.rock');
    await harness.pass(SECOND);
    expect(onlyBoard(harness.channel).pinged).toEqual(idsOf(ada));
  });

  test('with no round played is called off after two days, at no cost', async () => {
    const harness = await startHarness();
    await harness.ben.press(await harness.duel(harness.ada, harness.ben), 'throw.rock');
    await harness.pass(MINUTE);
    await harness.pass(2 * DAY - MINUTE);
    expect(onlyBoard(harness.channel)).toSay('ending.called-off');
    expect(harness.query('SELECT * FROM tallies')).toEqual([]);
  });
});

describe('an absent player', () => {
  test('is pinged after one clock, on a fresh board that replaces the old', async () => {
    const harness = await startHarness();
    const old = await harness.ben.press(await harness.duel(harness.ada, harness.ben), 'throw.rock');
    await harness.pass(MINUTE - SECOND);
    expect(harness.channel.messages()).toEqual([old]);
    await harness.pass(SECOND);
    const fresh = onlyBoard(harness.channel);
    expect(fresh).not.toBe(old);
    expect(fresh.pinged).toEqual(idsOf(harness.ada));
    expect(fresh).toSay('duel.your-throw', { players: `<@${harness.ada.person.id}>` });
  });

  test('is pinged once, through restarts too', async () => {
    const harness = await slowDuel();
    const board = onlyBoard(harness.channel);
    expect(board.pinged).toEqual(idsOf(harness.ada));
    await harness.restart(HOUR);
    for (const _ of [1, 2, 3]) await harness.pass(HOUR);
    expect(harness.channel.messages()).toEqual([board]);
  });

  test('is pinged again in their next absence', async () => {
    const harness = await slowDuel();
    const { ada, ben, channel } = harness;
    const board = await ada.press(onlyBoard(channel), 'throw.paper');
    await ben.press(board, 'throw.rock');
    await harness.restart(2 * MINUTE);
    expect(onlyBoard(channel)).not.toBe(board);
    expect(onlyBoard(channel).pinged).toEqual(idsOf(ada));
  });

  test('forfeits when their 48 hours are used up', async () => {
    const harness = await slowDuel();
    await harness.pass(2 * DAY - 2 * SECOND);
    expect(endings(harness)).toEqual([null]);
    await harness.pass(SECOND);
    expect(onlyBoard(harness.channel)).toSay('ending.forfeit', { loser: 'Ada' });
  });

  test('has those hours for the whole duel, and uses none while the other keeps them waiting', async () => {
    const harness = await slowDuel();
    const { ada, ben, channel } = harness;
    await harness.pass(30 * HOUR - SECOND);
    await ada.press(await ada.press(onlyBoard(channel), 'throw.rock'), 'throw.rock');
    await harness.pass(SECOND);
    await harness.pass(40 * HOUR);
    await ben.press(await ben.press(onlyBoard(channel), 'throw.rock'), 'throw.rock');
    expect(turnOn(onlyBoard(channel))?.deadline).toBe(harness.clock.time + 18 * HOUR);
  });

  test('uses none while the bot is down', async () => {
    const harness = await slowDuel();
    const left = () => (turnOn(onlyBoard(harness.channel))?.deadline ?? 0) - harness.clock.time;
    await harness.pass(HOUR);
    const before = left();
    await harness.restart(3 * DAY);
    expect(left()).toBe(before);
  });

  test('gets back even a short outage', async () => {
    const harness = await slowDuel();
    await harness.pass(2 * DAY - 50 * SECOND);
    await harness.restart(55 * SECOND);
    expect(endings(harness)).toEqual([null]);
  });

  test('whom the bot may not ping still has a true board', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [50013];
    const board = await harness.ben.press(await harness.duel(harness.ada, harness.ben), 'throw.rock');
    harness.channel.botPermissions = PermissionFlagsBits.ViewChannel;
    await harness.pass(HOUR);
    expect(harness.channel.messages()).toEqual([board]);
    expect(board).toSay('duel.your-throw');
  });
});

test('two who both stay away leave a duel that nobody wins', async () => {
  const harness = await startHarness();
  await harness.round(await harness.duel(harness.ada, harness.ben), harness.ada, harness.ben);
  await harness.restart(HOUR);
  await harness.pass(2 * DAY);
  expect(onlyBoard(harness.channel)).toSay('ending.abandoned');
});

test('whoever waits days for their opponent can play with /throw meanwhile', async () => {
  const { ada, ben } = await slowDuel();
  expect(await ben.run('throw', { choice: 'rock' })).not.toSay('duel.comes-first');
  expect(await ada.run('throw', { choice: 'rock' })).toSay('duel.comes-first');
});

describe('when the one at 0–2 throws and deletes the board', () => {
  async function deleted() {
    const harness = await startHarness();
    harness.expectedRefusals = [10008];
    (await duelAwaitingLeader(harness)).delete();
    await harness.pass(MINUTE);
    return harness;
  }

  test('it is posted again, and the leader is called back', async () => {
    const harness = await deleted();
    const board = onlyBoard(harness.channel);
    expect([board.pinged, scoreOn(board)?.wins]).toEqual([idsOf(harness.ada), [2, 0]]);
    await harness.pass(HOUR);
    expect(ratingChangesOn(await harness.ada.press(board, 'throw.paper'))?.[0].change).toBe(162);
  });

  test('deleting it again costs the leader none of their hours', async () => {
    const harness = await deleted();
    onlyBoard(harness.channel).delete();
    await harness.pass(2 * DAY);
    expect(turnOn(onlyBoard(harness.channel))?.deadline).toBe(harness.clock.time + 2 * DAY);
  });

  test('nor does deleting it before a last-minute throw from a copy', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [10008];
    const { ada, ben, channel } = harness;
    await harness.round(await harness.duel(ada, ben), ada, ben);
    await harness.restart(HOUR);
    onlyBoard(channel).delete();
    await harness.pass(2 * DAY - 5 * SECOND);
    await ben.press(await ben.run('resume'), 'throw.rock');
    expect(turnOn(onlyBoard(channel))?.deadline).toBe(harness.clock.time + 2 * DAY);
  });

  test('the leader’s hours begin only when the bot can post again', async () => {
    const harness = await startHarness();
    harness.expectedRefusals = [10008, 50013];
    const { channel } = harness;
    const permissions = channel.botPermissions;
    (await duelAwaitingLeader(harness)).delete();
    channel.botPermissions = PermissionFlagsBits.ViewChannel;
    await harness.pass(MINUTE);
    channel.botPermissions = permissions;
    await harness.pass(2 * DAY);
    expect(turnOn(onlyBoard(channel))?.deadline).toBe(harness.clock.time + 2 * DAY);
  });

  test('deleting it without end never wins', async () => {
    const harness = await deleted();
    for (let deletion = 0; deletion < 12; deletion++) {
      harness.channel.messages()[0]?.delete();
      await harness.pass(2 * DAY);
    }
    expect([endings(harness), harness.channel.messages()]).toEqual([['lapsed'], []]);
  });
});

test('a silent player who alone can delete the board does not escape by doing so', async () => {
  const harness = await startHarness();
  harness.expectedRefusals = [10008];
  harness.server.setPermissions(harness.ada.person, PermissionFlagsBits.ManageMessages);
  await duelAwaitingLeader(harness);
  for (let deletion = 0; deletion < 12; deletion++) {
    harness.channel.messages()[0]?.delete();
    await harness.pass(2 * DAY);
  }
  expect(endings(harness)).toEqual(['forfeit']);
});

test('a duel in a channel that the bot cannot see is unrated, and says why', async () => {
  const harness = await startHarness();
  harness.channel.botPermissions = 0n;
  expect(await harness.duel(harness.ada, harness.ben)).toSay('rated-status.hidden');
});

test('two pings that fall due while one is being posted reach each player once', async () => {
  const harness = await startHarness();
  const { ada, ben, discord, clock } = harness;
  const challenge = await ada.run('play', { opponent: ben.person });
  await ada.press(challenge, 'throw.rock');
  await harness.pass(SECOND);
  await ben.press(challenge, 'throw.rock');
  await harness.pass(58 * SECOND);
  const release = holdRequests(discord, ({ method }) => method === 'DELETE');
  clock.advance(SECOND);
  await vi.waitUntil(() => harness.channel.messages().length === 2, WAIT);
  clock.advance(SECOND);
  await vi.waitUntil(() => harness.query("SELECT 1 FROM deadlines WHERE kind = 'waiting'").length > 0, WAIT);
  release();
  await harness.bot?.idle();
  const posts = discord.requests.filter(
    ({ method, path }) => method === 'POST' && path.endsWith('/messages'),
  );
  expect(posts.map(({ body }) => body.allowed_mentions.users)).toEqual([idsOf(ada), idsOf(ben)]);
});

test('a waiting duel in a thread that has been archived is forfeited where all can see it', async () => {
  const harness = await startHarness();
  harness.expectedRefusals = [50083];
  const thread = harness.server.addThread(harness.channel, { name: 'arena' });
  await duelAwaitingLeader(harness, thread);
  await harness.restart(HOUR);
  thread.archived = true;
  await harness.pass(2 * DAY);
  expect(onlyBoard(thread)).toSay('ending.forfeit', { loser: 'Ada' });
});

describe('where only the players installed the app', () => {
  async function abroad() {
    const harness = await startHarness();
    const group = harness.discord.addGroupChannel([harness.ada.person, harness.ben.person]);
    return { harness, group, ada: harness.ada.in(group), ben: harness.ben.in(group) };
  }

  test('a live duel is forfeited through the token', async () => {
    const { harness, group } = await abroad();
    const board = await duelAwaitingLeader(harness, group);
    await harness.pass(MINUTE);
    expect(board).toSay('ending.forfeit', { loser: 'Ada' });
  });

  test('the ping follows the opponent’s press', async () => {
    const { harness, group, ada, ben } = await abroad();
    const old = await duelAwaitingLeader(harness, group);
    await harness.restart(HOUR);
    expect(group.messages()).toEqual([old]);
    await harness.pass(2 * HOUR);
    await ben.press(old, 'throw.rock');
    expect(onlyBoard(group).pinged).toEqual(idsOf(ada));
    expect(await ada.press(onlyBoard(group), 'throw.paper')).toSay('ending.won', { winner: 'Ada' });
  });

  test('a press at the last moment gives the pinged player all their hours', async () => {
    const { harness, group, ben } = await abroad();
    const old = await duelAwaitingLeader(harness, group);
    await harness.restart(HOUR);
    await harness.pass(2 * DAY - 5 * SECOND);
    await ben.press(old, 'throw.rock');
    expect(turnOn(onlyBoard(group))?.deadline).toBe(harness.clock.time + 2 * DAY);
  });

  test('a duel that cannot be checked lapses with no winner', async () => {
    const { harness, group, ada } = await abroad();
    const board = await duelAwaitingLeader(harness, group);
    await harness.restart(HOUR);
    await harness.pass(2 * DAY);
    expect(await ada.press(board, idOf(board, 'throw.rock'))).toSay('ending.lapsed');
  });
});
