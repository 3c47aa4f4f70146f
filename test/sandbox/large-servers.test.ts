import { expect, test } from 'vitest';
import { times } from './bare-bot.ts';
import { scene } from './scene.ts';

test('discord.js sees every role and channel of a large server, each with its own id', async () => {
  const { discord, client, login } = await scene();
  const server = discord.addServer({ name: 'Large', roles: 40, idleChannels: 59 });
  server.addChannel({ name: 'games' });
  await login();
  const { roles, channels } = client.guilds.cache.get(server.id);
  expect([roles.cache.size, channels.cache.size]).toEqual([40, 60]);
  expect(new Set([...roles.cache.keys(), ...channels.cache.keys()]).size).toBe(100);
  for (const { topic, permissionOverwrites } of channels.cache.values()) {
    expect(topic).toBeTruthy();
    expect(permissionOverwrites.cache.filter(({ id }) => roles.cache.has(id)).size).toBe(3);
  }
});

test("the pages list the bot's servers once each, in order of id", async () => {
  const { discord, server, client, login } = await scene();
  await login();
  await client.guilds.fetch();
  const [left, ...stayed] = times(450, () => discord.addServer({ name: 'More' }));
  const oldest = discord.withId('90000000000000000', () => discord.addServer({ name: 'Oldest' }));
  left.removeBot();
  const pages = [];
  do pages.push([...(await client.guilds.fetch({ after: pages.at(-1)?.at(-1) })).keys()]);
  while (pages.at(-1).length === 200);
  expect(pages.map(({ length }) => length)).toEqual([200, 200, 51]);
  expect(pages.flat()).toEqual([oldest, server, ...stayed].map(({ id }) => id));
});
