import { once } from 'node:events';
import { Events, GatewayIntentBits, MessageFlags } from 'discord.js';
import { expect, test, vi } from 'vitest';
import { scene } from './scene.ts';

const MODAL = {
  custom_id: 'note',
  title: 'A note',
  components: [{ type: 18, label: 'Text', component: { type: 4, custom_id: 'text', style: 1 } }],
};

const card = (content, ...extras) => ({
  flags: MessageFlags.IsComponentsV2,
  components: [
    {
      type: 17,
      components: [
        { type: 10, content },
        ...extras,
        { type: 1, components: [{ type: 2, style: 1, label: 'Go', custom_id: 'go', emoji: { name: '✂️' } }] },
      ],
    },
  ],
});

test('discord.js answers a command, then updates the message on a press', async () => {
  const { discord, server, channel, ada, login, next } = await scene();
  const bo = discord.addPerson({ name: 'Bo' });
  server.setNickname(bo, 'Bobo');
  await login();

  const replied = next((it) => {
    const words = [it.user.displayName, it.options.getMember('user').displayName, it.locale, it.guildLocale];
    return it.reply({ ...card(words.join(' ')), withResponse: true });
  });
  const { message } = await discord.run(ada, channel, 'greet', { user: bo });
  expect((await replied).resource.message.id).toBe(message.id);

  const updated = next((it) => it.update(card(`${it.customId} ${it.message.id} ${it.component.label}`)));
  expect(await discord.press(bo, message, 'Go')).toMatchObject({ callbackType: 7, unanswered: false });
  await updated;
  expect(message.revisions).toEqual(['Ada Bobo fr de', `go ${message.id} Go`]);
  expect(message.buttons).toEqual([{ label: 'Go', emoji: '✂️', customId: 'go', disabled: false, style: 1 }]);
  expect(message.invokedBy).toEqual({ person: ada, commandName: 'greet' });
  expect(discord.refusals).toEqual([]);
});

test('discord.js defers, uploads a picture, follows up, and edits by channel', async () => {
  const { discord, channel, client, ada, login, next } = await scene();
  await login();
  const picture = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 255]);
  const done = next(async (it) => {
    await it.deferReply({ withResponse: true });
    await it.editReply({
      ...card('Look', { type: 12, items: [{ media: { url: 'attachment://a.png' } }] }),
      files: [{ name: 'a.png', attachment: picture, description: 'Alt' }],
    });
    await it.followUp({ content: 'Psst', flags: MessageFlags.Ephemeral });
  });
  const { message } = await discord.run(ada, channel, 'greet');
  await done;
  expect(message.attachments).toMatchObject([
    { filename: 'a.png', description: 'Alt', contentType: 'image/png', data: picture },
  ]);

  await client.channels.cache.get(channel.id).messages.edit(message.id, { ...card('Later'), files: [] });
  expect(channel.messages().map(({ text }) => text)).toEqual(['Later']);
  expect(channel.messages(ada).map(({ text }) => text)).toEqual(['Later', 'Psst']);
  expect(discord.refusals).toEqual([]);
});

test('discord.js handles subcommands, modals, autocomplete and the user menu', async () => {
  const { discord, server, channel, ada, login, next } = await scene();
  server.setPermissions(ada, 32n);
  await login();
  const act = async (answer, action) => (await Promise.all([next(answer), action()]))[1];

  const opened = await act(
    (it) =>
      it.showModal({ ...MODAL, title: `${it.options.getSubcommand()} ${it.memberPermissions.has(32n)}` }),
    () => discord.run(ada, channel, 'notes add'),
  );
  const submitted = await act(
    (it) => it.reply(it.fields.getTextInputValue('text')),
    () => discord.submit(ada, opened, { text: 'Milk' }),
  );
  const suggested = await act(
    (it) => it.respond([{ name: it.options.getFocused(), value: 'hello' }]),
    () => discord.autocomplete(ada, channel, 'greet', { focused: 'word', value: 'he' }),
  );
  const waved = await act(
    (it) => it.reply(`${it.targetUser.id} ${it.targetUser.bot}`),
    () => discord.runOnUser(ada, channel, 'Wave At', discord.botUser),
  );

  expect(opened.modal.title).toBe('add true');
  expect(submitted.message.text).toBe('Milk');
  expect(suggested.choices).toEqual([{ name: 'he', value: 'hello' }]);
  expect(waved.message.text).toBe(`${discord.applicationId} true`);
});

test.each([[[]], [[GatewayIntentBits.Guilds]]])(
  'with intents %j, it answers in every kind of place',
  async (intents) => {
    const { discord, server, channel, client, ada, login } = await scene({}, { intents });
    await login();
    client.on(Events.InteractionCreate, (it) =>
      it.isButton() ? it.update(card(`${it.context} ${it.guildId} ${it.channelId}`)) : it.reply(card('New')),
    );
    const places = [
      [0, server.addThread(channel, { name: 'aside' })],
      [0, discord.addServer({ name: 'Away', botInstalled: false }).addChannel({ name: 'lobby' })],
      [1, discord.addDirectChannel(ada)],
      [2, discord.addGroupChannel([ada])],
    ];
    for (const [context, place] of places) {
      const { message } = await discord.run(ada, place, 'greet', { user: ada });
      await discord.press(ada, message, 'Go');
      expect(message.text).toBe(`${context} ${place.server?.id ?? null} ${place.id}`);
    }
    await vi.waitFor(() => expect(discord.inFlight).toBe(0));
  },
);

test('a dropped connection resumes, and is sent what it missed', async () => {
  const { discord, channel, ada, login, next } = await scene();
  await login();
  const replied = next((it) => it.reply('Back'));
  discord.dropGateway();
  const exchange = discord.run(ada, channel, 'greet');
  await discord.connected();
  await replied;
  expect((await exchange).unanswered).toBe(false);
  expect(discord.identifies).toBe(1);
});

test('two shards each get their own servers', async () => {
  const { discord, channel, client, ada, login, next } = await scene({ shards: 2 }, { shards: 'auto' });
  const elsewhere = discord.addServer({ name: 'Other' }).addChannel({ name: 'general' });
  await login();
  const shards = [];
  for (const place of [channel, elsewhere]) {
    await Promise.all([
      next((it) => it.reply(`Shard ${shards.push(it.guild.shardId)}`)),
      discord.run(ada, place, 'greet'),
    ]);
  }
  expect(shards).toEqual([0, 1]);
  expect([discord.identifies, client.guilds.cache.size]).toEqual([2, 2]);
});

test('discord.js tells an outage from a removal', async () => {
  const { server, client, login } = await scene();
  await login();
  const steps = [
    [Events.GuildUnavailable, () => server.setUnavailable(true)],
    [Events.GuildAvailable, () => server.setUnavailable(false)],
    [Events.GuildDelete, () => server.removeBot()],
    [Events.GuildCreate, () => server.installBot()],
  ];
  for (const [event, cause] of steps) {
    const [[guild]] = await Promise.all([once(client, event), cause()]);
    expect(guild.id).toBe(server.id);
  }
});

test('a fatal close code reaches discord.js', async () => {
  const { discord, client, login } = await scene();
  await login();
  discord.closeGateway(4004);
  const [event] = await new Promise((resolve) =>
    client.once(Events.ShardDisconnect, (...all) => resolve(all)),
  );
  expect(event.code).toBe(4004);
});

test('a wrong token fails the login', async () => {
  const { client } = await scene();
  await expect(client.login('wrong')).rejects.toMatchObject({ code: 'TokenInvalid' });
});

test('a lost answer makes discord.js retry into "already acknowledged"', async () => {
  const { discord, channel, ada, login, next } = await scene();
  await login();
  discord.inject({ when: ({ path }) => path.endsWith('/callback'), loseAnswer: true });
  const failure = next((it) => it.reply('Once').catch((error) => error.code));
  await discord.run(ada, channel, 'greet');
  expect(await failure).toBe(40060);
  expect(channel.messages()).toHaveLength(1);
});

test('discord.js waits out an injected rate limit', async () => {
  const { discord, channel, client, login } = await scene();
  await login();
  discord.inject({ when: ({ method }) => method === 'POST', fail: { status: 429, retryAfter: 0.01 } });
  await client.channels.cache.get(channel.id).send('Hello');
  expect(discord.requests.slice(-2).map(({ status }) => status)).toEqual([429, 200]);
});
