import { on, once } from 'node:events';
import { expect, test } from 'vitest';
import WebSocket from 'ws';
import { bareBot, times } from './bare-bot.ts';

async function connect({ discord, call }, version = 10) {
  const socket = new WebSocket(`${(await call('GET', '/gateway')).json.url}?v=${version}`);
  const frames = on(socket, 'message');
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  const send = (op, d) => socket.send(JSON.stringify({ op, d: { token: discord.token, ...d } }));
  async function next() {
    const frame = JSON.parse((await frames.next()).value[0]);
    return frame.op === 10 ? next() : frame;
  }
  return { socket, closed, send, next };
}

async function identified(bot) {
  const link = await connect(bot);
  link.send(2, { intents: 0 });
  return { ...link, session: { session_id: (await link.next()).d.session_id, seq: 1 } };
}

test.each([
  ['a wrong token', 4004, { token: 'wrong', intents: 0 }],
  ['a shard out of range', 4010, { intents: 0, shard: [2, 2] }],
  ['unknown intents', 4013, { intents: 1 << 30 }],
  ['the members intent', 4014, { intents: 2 }],
  ['the presences intent', 4014, { intents: 256 }],
  ['the message content intent', 4014, { intents: 32768 }],
])('%s closes with %i', async (_, code, identify) => {
  const { send, closed } = await connect(await bareBot());
  send(2, identify);
  expect(await closed).toBe(code);
});

test('another API version closes with 4012', async () => {
  expect(await (await connect(await bareBot(), 9)).closed).toBe(4012);
});

test('over 2500 servers on one shard closes with 4011', async () => {
  const bot = await bareBot();
  times(2500, () => bot.discord.addServer({ name: 'More' }));
  const { send, closed } = await connect(bot);
  send(2, { intents: 0 });
  expect(await closed).toBe(4011);
});

test('a heartbeat is acknowledged, and a second identify is not', async () => {
  const { send, next, closed } = await identified(await bareBot());
  send(1);
  expect((await next()).op).toBe(11);
  send(2, { intents: 0 });
  expect(await closed).toBe(4005);
});

test('a resume replays what was missed, in order', async () => {
  const bot = await bareBot();
  const { session } = await identified(bot);
  bot.discord.closeGateway(4000);
  bot.command();
  const { send, next } = await connect(bot);
  send(6, session);
  expect([await next(), await next()]).toMatchObject([
    { t: 'INTERACTION_CREATE', s: 2 },
    { t: 'RESUMED', s: 3 },
  ]);
});

test('a fresh identify loses what was missed', async () => {
  const bot = await bareBot();
  await identified(bot);
  bot.discord.dropGateway();
  bot.command();
  const { send, next } = await identified(bot);
  send(1);
  expect((await next()).op).toBe(11);
});

test.each([1000, 4007, 4009])('after close code %i the session cannot be resumed', async (code) => {
  const bot = await bareBot();
  const { session } = await identified(bot);
  bot.discord.closeGateway(code);
  const { send, next } = await connect(bot);
  send(6, session);
  expect(await next()).toEqual({ op: 9, d: false });
});

test('a gateway that is down refuses connections', async () => {
  const bot = await bareBot();
  bot.discord.gatewayDown = true;
  await expect(connect(bot)).rejects.toThrow(/503/);
});
