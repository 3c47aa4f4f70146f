import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ChannelType, Client, Events, type RateLimitData, Routes } from 'discord.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  isRationedEdit,
  keepNoServers,
  startWithFirstShard,
  tapGateway,
  watchChannelTypes,
} from '../../src/discord/internals.ts';
import { startStandIn } from '../../src/sandbox/index.ts';

// Each of these fails if discord.js changes what src/discord/internals.ts relies on.

async function connected<T>(prepare: (client: Client) => T, rest = {}) {
  const discord = await startStandIn();
  const server = discord.addServer({ name: 'Club' });
  const channel = server.addChannel({ name: 'games' });
  const client = new Client({ intents: [], rest: { api: discord.apiUrl, ...rest } });
  onTestFinished(async () => {
    await client.destroy();
    await discord.close();
  });
  const prepared = prepare(client);
  await Promise.all([once(client, Events.ClientReady), client.login(discord.token)]);
  return { discord, server, channel, client, prepared };
}

test('discord.js keeps every listed server, unless the list is emptied first', async () => {
  expect((await connected(() => {})).client.guilds.cache.size).toBe(1);
  expect((await connected(keepNoServers)).client.guilds.cache.size).toBe(0);
});

test('the type of an interaction’s channel is known when discord.js emits it, and only in this way', async () => {
  const { discord, server, channel, client, prepared } = await connected((made) => {
    keepNoServers(made);
    return watchChannelTypes(made);
  });
  await client.application.commands.set([{ name: 'greet', description: 'Greets' }]);
  const types: unknown[] = [];
  client.on(Events.InteractionCreate, (interaction) => {
    types.push([prepared(), interaction.channel]);
    void interaction.reply('Hello');
  });
  const ada = discord.addPerson({ name: 'Ada' });
  for (const place of [server.addThread(channel, { name: 'aside' }), channel])
    await discord.run(ada, place, 'greet');
  expect(types).toEqual([
    [ChannelType.PublicThread, null],
    [ChannelType.GuildText, null],
  ]);
});

test('the gateway can be heard, and answers a heartbeat that is sent out of turn', async () => {
  const heard: [number, boolean][] = [];
  const { prepared: sendHeartbeat } = await connected((client) =>
    tapGateway(client, (...what) => heard.push(what)),
  );
  expect(heard).toContainEqual([0, false]);
  heard.length = 0;
  await sendHeartbeat(0);
  await vi.waitUntil(() => heard.length > 0, { timeout: 10_000 });
  expect(heard).toContainEqual([0, true]);
});

describe('with one of two shards down', () => {
  async function halfDown(fault: 'dropShard' | 'silenceShard') {
    const discord = await startStandIn({ shards: 2 });
    const server = discord.addServer({ name: 'Club' });
    const client = new Client({ intents: [], shards: 'auto', rest: { api: discord.apiUrl } });
    onTestFinished(async () => {
      await client.destroy();
      await discord.close();
    });
    discord[fault](1 - discord.shardOf(server));
    tapGateway(client, () => {});
    return { discord, server, client };
  }

  test.each([true, false])(
    'logging in ends, and the other is heard only if asked for (%s)',
    async (isAsked) => {
      const { discord, server, client } = await halfDown('silenceShard');
      if (isAsked) startWithFirstShard(client);
      const seen: string[] = [];
      for (const event of [Events.ClientReady, Events.InteractionCreate])
        client.on(event, () => seen.push(event));
      await Promise.all([once(client, Events.ShardReady), client.login(discord.token)]);
      await client.application.commands.set([{ name: 'greet', description: 'Greets' }]);
      void discord.run(discord.addPerson({ name: 'Ada' }), server.addChannel({ name: 'games' }), 'greet');
      await once(client, Events.Raw);
      expect(seen).toEqual(isAsked ? [Events.ClientReady, Events.InteractionCreate] : []);
    },
  );

  test.each(['dropShard', 'silenceShard'] as const)(
    '(%s) a stop ends, and none connects again',
    async (fault) => {
      const { discord, client } = await halfDown(fault);
      const failed = fault === 'dropShard' && once(client, Events.ShardReconnecting);
      await Promise.all([failed, client.login(discord.token)]);
      const attempts: string[] = [];
      client.on(Events.Debug, (line) => line.includes('Connecting to') && attempts.push(line));
      await client.destroy();
      // discord.js pauses for half a second before each attempt.
      await sleep(1000);
      expect(attempts).toEqual([]);
    },
  );
});

test('error 30046 can be told from the 429 of a bucket that is used up', async () => {
  const limits: RateLimitData[] = [];
  const rejectOnRateLimit = (limit: RateLimitData) => limits.push(limit) > 0;
  const { discord, channel, client } = await connected(() => {}, { rejectOnRateLimit });
  const { id } = await client.rest.post(Routes.channelMessages(channel.id), { body: { content: 'Old' } });
  const edit = () =>
    client.rest.patch(Routes.channelMessage(channel.id, id), { body: { content: 'New' } }).catch(() => {});
  discord.inject({ when: () => true, fail: { status: 429, code: 30046, retryAfter: 0.01 } });
  await edit();
  discord.rateLimits = true;
  for (let count = 0; count < 20 && limits.length < 2; count++) await edit();
  expect(limits.map(isRationedEdit)).toEqual([true, false]);
});
