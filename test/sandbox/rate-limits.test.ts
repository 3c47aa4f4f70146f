import { RESTEvents, Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { bareBot, times } from './bare-bot.ts';
import { scene } from './scene.ts';

const HI = { content: 'Hi' };
const FIVE_THEN_REFUSED = [200, 200, 200, 200, 200, 429];

async function limitedBot() {
  const bot = await bareBot();
  bot.discord.rateLimits = true;
  const spendGlobalLimit = () => statuses(50, () => bot.call('GET', '/users/@me'));
  return { ...bot, spendGlobalLimit };
}

async function statuses(count, request) {
  const seen = [];
  while (seen.length < count) seen.push((await request(seen.length)).status);
  return seen;
}

test('nothing is limited unless asked for', async () => {
  const { post } = await bareBot();
  expect(await statuses(60, () => post(HI))).toEqual(times(60, () => 200));
});

test('the 51st request in a second is refused globally, until the second is over', async () => {
  const { clock, post, spendGlobalLimit } = await limitedBot();
  expect(await spendGlobalLimit()).not.toContain(429);
  clock.now += 750;
  expect(await post(HI)).toMatchObject({
    status: 429,
    json: { global: true, retry_after: 0.25 },
    headers: { 'x-ratelimit-global': 'true', 'x-ratelimit-scope': 'global', 'retry-after': '1' },
  });
  clock.now += 250;
  expect((await post(HI)).status).toBe(200);
});

test('callbacks and token routes are outside the global limit', async () => {
  const { command, spendGlobalLimit } = await limitedBot();
  await spendGlobalLimit();
  const { respond, edit } = command();
  expect([(await respond(4, HI)).status, (await edit(HI)).status]).toEqual([204, 200]);
});

test('a limited request is counted, has no effect, and is no refusal', async () => {
  const { discord, channel, post } = await limitedBot();
  expect(await statuses(6, () => post(HI))).toEqual(FIVE_THEN_REFUSED);
  expect([discord.rateLimited, channel.messages().length, discord.refusals]).toEqual([1, 5, []]);
});

test('each channel has its own buckets for posts, edits and deletions', async () => {
  const { server, channel, call, post, replied } = await limitedBot();
  await replied();
  await statuses(6, () => post(HI));
  const paths = channel.messages().map(({ id }) => `/channels/${channel.id}/messages/${id}`);
  expect(await statuses(6, (index) => call('PATCH', paths[index], HI))).toEqual(FIVE_THEN_REFUSED);
  expect(await statuses(6, (index) => call('DELETE', paths[index]))).toEqual([204, 204, 204, 204, 204, 429]);
  expect((await post(HI, [], server.addChannel({ name: 'other' }))).status).toBe(200);
});

test("a bucket's headers count down, on refusals too, and start again", async () => {
  const { clock, post } = await limitedBot();
  const endsAt = clock.now + 5000;
  await post(HI);
  clock.now += 1500;
  expect((await post({})).headers).toMatchObject({
    'x-ratelimit-limit': '5',
    'x-ratelimit-remaining': '3',
    'x-ratelimit-reset': `${endsAt / 1000}.000`,
    'x-ratelimit-reset-after': '3.500',
  });
  clock.now = endsAt;
  expect((await post(HI)).headers['x-ratelimit-remaining']).toBe('4');
});

test('each token takes five requests in two seconds', async () => {
  const { clock, replied } = await limitedBot();
  const [one, other] = [await replied(), await replied()];
  expect(await statuses(6, (index) => (index % 2 ? one.edit(HI) : one.followUp(HI)))).toEqual(
    FIVE_THEN_REFUSED,
  );
  expect((await other.edit(HI)).status).toBe(200);
  clock.now += 2000;
  expect((await one.edit(HI)).status).toBe(200);
});

test("discord.js reads a bucket's headers, and holds back the sixth post itself", async () => {
  const { discord, channel, client, login } = await scene({ rateLimits: true }, {});
  await login();
  client.rest.options.rejectOnRateLimit = () => true;
  const post = () => client.rest.post(Routes.channelMessages(channel.id), { body: HI });
  for (let sent = 0; sent < 5; sent++) await post();
  await expect(post()).rejects.toMatchObject({ global: false, limit: 5 });
  expect(discord.rateLimited).toBe(0);
});

test('discord.js recognises the global limit, and waits it out', async () => {
  const clock = { now: Date.UTC(2026, 0, 1) };
  const { discord, client, login } = await scene({ now: () => clock.now });
  client.rest.options.globalRequestsPerSecond = Infinity;
  await login();
  discord.rateLimits = true;
  const limits = [];
  client.rest.on(RESTEvents.RateLimited, ({ global }) => {
    limits.push(global);
    clock.now += 1000;
  });
  await Promise.all(times(51, () => client.rest.get(Routes.user())));
  expect([limits[0], discord.rateLimited]).toEqual([true, 1]);
});
