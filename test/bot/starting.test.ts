import { describe, expect, test, vi } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { duelAwaitingLeader, endings, onlyBoard } from '../support/duels.ts';
import { type Harness, startHarness } from '../support/harness.ts';

const WAIT = { timeout: 30_000 };
const logged = ({ logs }: Harness, text: string) => logs.filter(({ msg }) => msg.includes(text));

describe('a shard that cannot connect at the start', () => {
  async function duelOnEach() {
    const harness = await startHarness({ shards: 2 });
    const far = harness.discord.addServer({ name: 'Far' });
    const [near, farChannel] = [await duelAwaitingLeader(harness), far.addChannel({ name: 'games' })];
    await duelAwaitingLeader(harness, farChannel);
    await harness.stop();
    harness.logs.length = 0;
    return { harness, near, farChannel, dead: harness.discord.shardOf(far) };
  }

  test('holds up no press on another, and is named in the log', async () => {
    const { harness, near, dead } = await duelOnEach();
    harness.discord.dropShard(dead);
    await harness.start();
    expect(await harness.ada.press(near, 'throw.paper')).toSay('ending.won', { winner: 'Ada' });
    expect(logged(harness, 'gateway is not')).toMatchObject([{ level: 'warn', shards: [dead] }]);
    expect(harness.bot?.status().outage?.shards).toEqual([dead]);
  });

  test('stops only its own clocks, and its players are called back when it connects', async () => {
    const { harness, farChannel, dead } = await duelOnEach();
    const end = harness.discord.dropShard(dead);
    await harness.start();
    await harness.pass(HOUR);
    expect(endings(harness)).toEqual(['forfeit', null]);
    end();
    await vi.waitUntil(() => harness.bot?.status().shards.every(Boolean), WAIT);
    await harness.pass(SECOND);
    const board = onlyBoard(farChannel);
    expect(board.pinged).toEqual([harness.ada.person.id]);
    expect(await harness.ada.in(farChannel).press(board, 'throw.paper')).toSay('ending.won');
  });

  test('and says nothing either is waited for only a moment', async () => {
    const { harness, dead } = await duelOnEach();
    harness.discord.silenceShard(dead);
    const starting = harness.start();
    await vi.waitUntil(() => logged(harness, 'Invite link').length > 0, WAIT);
    harness.clock.advance(5 * SECOND);
    await starting;
    expect(logged(harness, 'Still waiting')).toMatchObject([{ shards: [dead] }]);
    await harness.pass(MINUTE);
    expect(endings(harness)).toEqual(['forfeit', null]);
  });
});

test('a 429 of hours on registering commands is one line, stops no clock, and is waited out', async () => {
  const harness = await startHarness({ started: false });
  await harness.start({ guildId: harness.server.id });
  await duelAwaitingLeader(harness);
  const isPut = ({ method }: { method: string }) => method === 'PUT';
  const heal = harness.discord.inject({
    when: isPut,
    times: Infinity,
    fail: { status: 429, retryAfter: 5 * 3600 },
  });
  await harness.restart();
  for (let hour = 0; hour < 4; hour++) await harness.pass(HOUR);
  expect(endings(harness)).toEqual(['forfeit']);
  expect(logged(harness, 'to wait 5 hours')).toHaveLength(1);
  expect(harness.discord.requests.filter(({ status }) => status === 429)).toHaveLength(1);
  heal();
  await harness.pass(HOUR + MINUTE);
  expect(logged(harness, 'Registered')).toHaveLength(2);
});
