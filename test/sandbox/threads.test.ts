import { MessageFlags, Routes } from 'discord.js';
import { expect, test } from 'vitest';
import { scene } from './scene.ts';

const body = { content: 'Hi' };

async function threadWithReply() {
  const parts = await scene();
  const { discord, server, channel, client, ada, login, next } = parts;
  const thread = server.addThread(channel, { name: 'aside' });
  await login();
  const [interaction, { message }] = await Promise.all([
    next((it) => it.reply('First').then(() => it)),
    discord.run(ada, thread, 'greet'),
  ]);
  const route = Routes.channelMessage(thread.id, message.id);
  const acts = {
    'a post': () => client.rest.post(Routes.channelMessages(thread.id), { body }),
    'a follow-up': () => interaction.followUp(body),
    'an edit by channel': () => client.rest.patch(route, { body }),
    'an edit by token': () => interaction.editReply(body),
    'a deletion by channel': () => client.rest.delete(route),
    'a deletion by token': () => interaction.deleteReply(),
  };
  return { ...parts, thread, acts };
}

test.each([
  ['locked', 'a post', 160005],
  ['locked', 'a follow-up', 160005],
  ['locked', 'an edit by channel', 160005],
  ['locked', 'an edit by token', 160005],
  ['archived', 'a deletion by channel', 50083],
  ['archived', 'a deletion by token', 50083],
])('a thread that is %s refuses %s with %i', async (state, act, code) => {
  const { thread, acts } = await threadWithReply();
  thread[state] = true;
  await expect(acts[act]()).rejects.toMatchObject({ code });
  expect(thread.messages().map(({ text }) => text)).toEqual(['First']);
});

test('a locked thread takes an ephemeral reply, and stays archived', async () => {
  const { discord, thread, ada, next } = await threadWithReply();
  Object.assign(thread, { archived: true, locked: true });
  await Promise.all([
    next((it) => it.reply({ ...body, flags: MessageFlags.Ephemeral })),
    discord.run(ada, thread, 'greet'),
  ]);
  expect(thread.archived).toBe(true);
});
