import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import type { Message } from '../../src/sandbox/index.ts';
import { backUp, restore } from '../../src/store/file/backup.ts';
import { buttonKeys } from '../support/catalogue.ts';
import { duelAwaitingLeader, endings, idsOf, onlyBoard, passSeconds } from '../support/duels.ts';
import { type Harness, startHarness } from '../support/harness.ts';
import { turnOn } from '../support/reading.ts';
import { scratchFolder } from '../support/scratch.ts';
import { Hosted } from '../support/tournament.ts';

const WAIT = { timeout: 30_000 };
const shardsUp = (harness: Harness, wanted: boolean[]) =>
  vi.waitUntil(() => String(harness.bot?.status().shards) === String(wanted), WAIT);

async function reconnect(harness: Harness, shard = 0, lasting = 0) {
  const all = harness.bot?.status().shards ?? [];
  const end = harness.discord.dropShard(shard);
  await shardsUp(harness, all.with(shard, false));
  await harness.pass(lasting);
  end();
  await shardsUp(harness, [...all]);
  await harness.pass(SECOND);
}

/** The clock starts again in full, and then does run out. */
async function expectFullClock(harness: Harness, board: Message) {
  const left = () => (turnOn(board)?.deadline ?? 0) - harness.clock.time;
  for (let waited = 0; waited < 40 && left() !== MINUTE; waited++) await harness.pass(SECOND);
  expect(left()).toBe(MINUTE);
  await harness.pass(MINUTE);
  expect(onlyBoard(board.channel)).toSay('ending.forfeit', { loser: 'Ada' });
}

const LONG_OUTAGES: Record<string, (harness: Harness) => Promise<unknown>> = {
  'the bot is down for 8 hours': (harness) => harness.restart(8 * HOUR),
  'its host sleeps for 2 hours': async ({ clock }) => clock.sleep(2 * HOUR),
  'its process stands still for an hour': async ({ clock }) => clock.stall(HOUR),
  'the gateway is down for 2 minutes': (harness) => reconnect(harness, 0, 2 * MINUTE),
  async 'the gateway dies silently'(harness) {
    const end = harness.discord.silenceShard(0);
    await harness.pass(MINUTE);
    expect(harness.bot?.status().shards).toEqual([false]);
    await harness.pass(10 * MINUTE);
    end();
    await shardsUp(harness, [true]);
  },
  async 'a backup from that moment is restored'(harness) {
    const backup = join(scratchFolder(), 'backup.db');
    backUp(harness.path, backup);
    await harness.stop();
    await restore(harness.path, backup, harness.clock.time);
    await harness.start();
  },
  async 'every request gets 500 for 3 minutes'(harness) {
    const heal = harness.discord.inject({ when: () => true, times: Infinity, fail: { status: 500 } });
    await passSeconds(harness, 180);
    heal();
  },
};

test.each(Object.keys(LONG_OUTAGES))(
  'when %s, nobody forfeits and the leader is called back',
  async (outage) => {
    const harness = await startHarness();
    await duelAwaitingLeader(harness);
    await LONG_OUTAGES[outage](harness);
    await passSeconds(harness, 130);
    const board = onlyBoard(harness.channel);
    expect(board.pinged).toEqual(idsOf(harness.ada));
    await harness.pass(HOUR);
    expect(await harness.ada.press(board, 'throw.paper')).toSay('ending.won', { winner: 'Ada' });
  },
);

describe('a short outage starts the short clocks again, and pings nobody', () => {
  const SHORT_OUTAGES: Record<string, (harness: Harness) => Promise<unknown>> = {
    'a restart': (harness) => harness.restart(20 * SECOND),
    'a reconnection': (harness) => reconnect(harness),
    async 'a run of answers that come too late'({ discord, cleo, channel }) {
      discord.inject({ when: () => true, times: 3, fail: { status: 404, code: 10062 } });
      await Promise.all([1, 2, 3].map(() => discord.run(cleo.person, channel, 'help')));
    },
  };

  test.each(Object.keys(SHORT_OUTAGES))('%s', async (outage) => {
    const harness = await startHarness();
    const board = await duelAwaitingLeader(harness);
    await harness.pass(50 * SECOND);
    await SHORT_OUTAGES[outage](harness);
    await expectFullClock(harness, board);
  });
});

describe('a press that the gateway holds up', () => {
  async function heldFor(time: number) {
    const harness = await startHarness();
    const board = await duelAwaitingLeader(harness);
    const end = harness.discord.dropShard(0);
    await shardsUp(harness, [false]);
    void harness.discord.press(harness.ada.person, board, 'Paper');
    await harness.pass(time);
    end();
    await shardsUp(harness, [true]);
    await harness.pass(SECOND);
    return { harness, board };
  }

  test('for a moment counts, and the board shows it', async () => {
    const { harness, board } = await heldFor(2 * SECOND);
    expect(endings(harness)).not.toContain(null);
    expect(board).toSay('ending.won', { winner: 'Ada' });
  });

  test('until long after its player was told that it failed does not count, and costs no time', async () => {
    const { harness, board } = await heldFor(40 * SECOND);
    expect(endings(harness)).toEqual([null]);
    await expectFullClock(harness, board);
  });
});

test.each([500, 429])('a minute of %i answers causes no flood', async (status) => {
  const harness = await startHarness();
  await duelAwaitingLeader(harness);
  await harness.pass(MINUTE - SECOND);
  const requests = harness.discord.requestCount;
  harness.discord.inject({ when: () => true, times: Infinity, fail: { status, retryAfter: 1 } });
  await passSeconds(harness, 60);
  expect(harness.discord.requestCount - requests).toBeLessThan(8);
  expect(endings(harness)).toEqual([null]);
});

describe('with two shards', () => {
  async function duelOnEach() {
    const harness = await startHarness({ shards: 2 });
    const other = harness.discord.addServer({ name: 'Other' });
    const shard = harness.discord.shardOf(harness.server);
    expect(harness.discord.shardOf(other)).not.toBe(shard);
    const boards = [
      await duelAwaitingLeader(harness),
      await duelAwaitingLeader(harness, other.addChannel({ name: 'a' })),
    ];
    return { harness, shard, boards };
  }

  test('one that reconnects restarts only its own clocks', async () => {
    const { harness, shard, boards } = await duelOnEach();
    const deadline = harness.clock.time + MINUTE;
    await harness.pass(30 * SECOND);
    await reconnect(harness, shard);
    expect(boards.map((board) => turnOn(board)?.deadline)).toEqual([harness.clock.time + MINUTE, deadline]);
  });

  test.each(['dropShard', 'silenceShard'] as const)(
    'one that stays down (%s) stops only its own',
    async (fault) => {
      const { harness, shard } = await duelOnEach();
      harness.discord[fault](shard);
      await harness.pass(MINUTE);
      await harness.pass(HOUR);
      expect(endings(harness)).toEqual([null, 'forfeit']);
    },
  );
});

describe('the long clocks', () => {
  test('of a lobby run on through reconnections', async () => {
    const harness = await startHarness();
    const { message } = await Hosted.open(harness, 0);
    for (const _ of [1, 2]) {
      await harness.pass(14 * MINUTE);
      await reconnect(harness);
    }
    await harness.pass(2 * MINUTE);
    expect(message).toSay('tournament.expired');
  });

  test('get back only the time that an outage took', async () => {
    const harness = await startHarness();
    const challenge = await harness.ada.run('play', { open: true });
    await harness.pass(6 * MINUTE);
    await harness.restart(HOUR);
    await harness.pass(4 * MINUTE - SECOND);
    expect(buttonKeys(challenge)).toContain('throw.rock');
    await harness.pass(SECOND);
    expect(challenge).toSay('challenge.expired');
  });

  test('close an abandoned match although the bot restarts daily', async () => {
    const harness = await startHarness();
    const board = await harness.ada.press(await harness.ada.run('play', { rounds: 5 }), 'throw.rock');
    await harness.pass(DAY - HOUR);
    await harness.restart(5 * MINUTE);
    await harness.pass(HOUR);
    expect(board).toSay('ending.left');
  });

  test('of solo games do not come due together a day after a restart', async () => {
    const harness = await startHarness();
    for (const member of [harness.ada, harness.ben, harness.cleo]) {
      await member.run('play');
      await harness.pass(HOUR);
    }
    await harness.restart(8 * HOUR);
    await harness.pass(DAY - 3 * HOUR);
    expect(endings(harness)).toEqual(['called-off', null, null]);
  });
});

test('a clock that is set back 3 hours between two reconnections freezes no deadline', async () => {
  const harness = await startHarness();
  const board = await duelAwaitingLeader(harness);
  await reconnect(harness);
  harness.clock.error = -3 * HOUR;
  await harness.pass(SECOND);
  await reconnect(harness);
  await expectFullClock(harness, board);
});

describe('after a long outage, a tournament', () => {
  test('calls the players of its running matches back, and gives them five minutes', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, 4);
    const [done, running] = tournament.pairs;
    await tournament.win(...done);
    await harness.restart(HOUR);
    expect(tournament.call).toSay('tournament.recall', { minutes: 5 });
    expect(tournament.call.pinged).toEqual(idsOf(...running));
    await harness.pass(5 * MINUTE - SECOND);
    expect(endings(harness)).toContain(null);
    await tournament.redrawn();
    expect(endings(harness)).not.toContain(null);
  });

  test('keeps those five minutes for one who threw before it, although the other comes back first', async () => {
    const harness = await startHarness();
    const { ben, cleo } = harness;
    const tournament = await Hosted.start(harness, [ben, cleo]);
    await ben.press(await tournament.boardOf(ben), 'throw.rock');
    await harness.restart(HOUR);
    const board = await cleo.press(await tournament.boardOf(cleo), 'throw.paper');
    expect(turnOn(board)).toMatchObject({ round: 2, deadline: harness.clock.time + 5 * MINUTE });
  });

  test('of 200 calls all who are standing, in parts that Discord takes', async () => {
    const harness = await startHarness();
    const tournament = await Hosted.start(harness, 200, { format: 'last-standing' });
    const before = harness.channel.messages();
    await harness.restart(HOUR);
    await harness.pass(4 * MINUTE);
    const pinged = harness.channel
      .messages()
      .flatMap((message) => (before.includes(message) ? [] : message.pinged));
    expect(pinged.toSorted()).toEqual(idsOf(...tournament.entrants).toSorted());
    expect(tournament.message).toSay('standing.round', { round: 1, count: 200 });
  });
});

test('a game that cannot be read is set aside, and the others go on', async () => {
  const harness = await startHarness();
  harness.expectsErrors = true;
  await harness.cleo.run('play', { open: true });
  harness.query("UPDATE games SET rules = 'lost'");
  harness.query('UPDATE deadlines SET due_at = 1, wake_at = 1');
  const board = await duelAwaitingLeader(harness);
  await passSeconds(harness, 60);
  expect(board.channel.messages().at(-1)).toSay('ending.forfeit');
  expect(harness.logs.filter(({ level }) => level === 'error')).toHaveLength(1);
});
