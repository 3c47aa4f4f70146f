import { once } from 'node:events';
import { Events } from 'discord.js';
import { expect, test, vi } from 'vitest';
import { scene } from './scene.ts';

const PATIENTLY = { timeout: 10_000 };

/** Shard 0 carries `channel` and shard 1 carries `far`. */
async function twoShards() {
  const parts = await scene({ shards: 2 }, { shards: 'auto' });
  const { discord, client } = parts;
  const far = discord.addServer({ name: 'Far' }).addChannel({ name: 'general' });
  const heard = [];
  const resumed = [];
  const hellos = [];
  client.on(Events.InteractionCreate, (interaction) => {
    heard.push(interaction.guild.shardId);
    interaction.reply('Here');
  });
  client.on(Events.ShardResume, (shard) => resumed.push(shard));
  client.on(Events.Debug, (line) => /Shard 1.*Preparing first heartbeat/s.test(line) && hellos.push(line));
  // discord.js has no public way to beat out of turn or to give up on a socket.
  const link = (shard) => client.ws._ws.strategy.shards.get(shard);
  return { ...parts, far, heard, resumed, hellos, link };
}

test('shardOf agrees with discord.js', async () => {
  const { discord, client, server, far, login } = await twoShards();
  await login();
  for (const place of [server, far.server]) {
    expect(discord.shardOf(place)).toBe(client.guilds.cache.get(place.id).shardId);
  }
});

test.each(['dropShard', 'silenceShard'])('%s holds back one shard, then replays it', async (outage) => {
  const { discord, channel, far, ada, login, heard, resumed } = await twoShards();
  await login();
  const restore = discord[outage](1);
  const missed = discord.run(ada, far, 'greet');
  await discord.run(ada, channel, 'greet');
  expect(heard).toEqual([0]);
  restore();
  await missed;
  await vi.waitFor(() => expect([heard, resumed]).toEqual([[0, 1], [1]]), PATIENTLY);
  expect(discord.identifies).toBe(2);
});

test('a dropped shard cannot resume however often it tries', async () => {
  const { discord, login, resumed, hellos } = await twoShards();
  await login();
  discord.dropShard(1);
  await vi.waitFor(() => expect(hellos.length).toBeGreaterThanOrEqual(3), PATIENTLY);
  expect(resumed).toEqual([]);
});

test('a dropped shard cannot identify until it is restored', async () => {
  const { discord, client, login } = await twoShards();
  const restore = discord.dropShard(1);
  const cut = once(client, Events.ShardReconnecting);
  const loggedIn = login();
  expect(await cut).toEqual([1]);
  expect(discord.identifies).toBeLessThan(2);
  restore();
  await loggedIn;
  expect(discord.identifies).toBe(2);
}, 20_000);

test('a silenced shard stays open, and only its heartbeats go unacknowledged', async () => {
  const { discord, client, login, link } = await twoShards();
  await login();
  const reconnecting = vi.fn();
  client.on(Events.ShardReconnecting, reconnecting);
  discord.silenceShard(1);
  for (const shard of [1, 0]) await link(shard).heartbeat(true);
  await vi.waitFor(() => expect(link(0).isAck).toBe(true), PATIENTLY);
  expect(link(1).isAck).toBe(false);
  expect(reconnecting).not.toHaveBeenCalled();
});

test('a new connection for a silenced shard gets no further than HELLO', async () => {
  const { discord, channel, ada, login, link, hellos, resumed } = await twoShards();
  await login();
  const restore = discord.silenceShard(1);
  await link(1).destroy({ recover: 1 });
  await vi.waitFor(() => expect(hellos).toHaveLength(2), PATIENTLY);
  await discord.run(ada, channel, 'greet');
  expect(resumed).toEqual([]);
  restore();
  await vi.waitFor(() => expect(resumed).toEqual([1]), PATIENTLY);
});
