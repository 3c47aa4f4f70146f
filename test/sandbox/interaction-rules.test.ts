import { describe, expect, test } from 'vitest';
import { bareBot, button, EPHEMERAL, file, input, long, modal, row, times, V2 } from './bare-bot.ts';

const HI = { content: 'Hi' };
const FIFTEEN_MINUTES = 15 * 60 * 1000;
const DATA = { 4: HI, 7: HI, 8: { choices: [] }, 9: modal() };

describe('time limits', () => {
  test('a response is accepted at 3 seconds', async () => {
    const { clock, command } = await bareBot();
    const { respond, settled } = command();
    clock.now += 3000;
    expect((await respond(4, HI)).outcome).toBe(204);
    expect(await settled).toMatchObject({ unanswered: false, answeredAfterMs: 3000 });
  });

  test('a later one is refused, and the token is dead', async () => {
    const { clock, channel, command } = await bareBot();
    const { respond, followUp, settled } = command();
    clock.now += 3001;
    expect((await respond(4, HI)).outcome).toBe('404 10062');
    expect((await followUp(HI)).outcome).toBe('404 10015');
    expect(await settled).toMatchObject({ unanswered: true, callbackType: null });
    expect(channel.messages()).toEqual([]);
  });

  test('the token lasts 15 minutes; then only the channel route edits', async () => {
    const { clock, call, replied } = await bareBot();
    const { edit, followUp, byChannel } = await replied();
    clock.now += FIFTEEN_MINUTES;
    expect((await edit(HI)).outcome).toBe(200);
    clock.now += 1;
    expect([(await edit(HI)).outcome, (await followUp(HI)).outcome]).toEqual(['401 50027', '401 50027']);
    expect((await call('PATCH', byChannel, HI)).outcome).toBe(200);
  });

  test('a silent bot leaves the exchange unanswered', async () => {
    const { command } = await bareBot();
    expect((await command().settled).unanswered).toBe(true);
  });
});

describe('callbacks', () => {
  const pressed = async (bot) =>
    bot.routesOf(bot.discord.press(bot.ada, (await bot.replied()).message, 'Go'));
  const submitted = async (bot, opener) => {
    await opener.respond(9, modal());
    return bot.routesOf(bot.discord.submit(bot.ada, await opener.settled, { text: 'a' }));
  };
  const typed = ({ discord, ada, channel, routesOf }) =>
    routesOf(discord.autocomplete(ada, channel, 'go', { focused: 'word', value: '' }));

  test.each([
    ['a command', [4, 5, 9], (bot) => bot.command()],
    ['a press', [4, 5, 6, 7, 9], pressed],
    ['autocomplete', [8], typed],
    ["a command's modal", [4, 5], (bot) => submitted(bot, bot.command())],
    ["a button's modal", [4, 5, 6, 7], async (bot) => submitted(bot, await pressed(bot))],
  ])('%s takes only %j', async (_, allowed, begin) => {
    const bot = await bareBot();
    for (const type of [1, 4, 5, 6, 7, 8, 9]) {
      const { outcome } = await (await begin(bot)).respond(type, DATA[type]);
      expect([type, outcome]).toEqual([type, allowed.includes(type) ? 204 : '400 50035']);
    }
  });

  test('a refused body does not use up the one acknowledgement; an accepted one does', async () => {
    const { respond, edit } = (await bareBot()).command();
    expect((await respond(5, { flags: V2 })).outcome).toBe('400 50035');
    expect((await edit(HI)).outcome).toBe('404 10015');
    expect((await respond(5)).outcome).toBe(204);
    expect((await respond(9, modal())).outcome).toBe('400 40060');
  });

  test('a redelivered interaction cannot be answered again', async () => {
    const { discord, replied } = await bareBot();
    const { settled, respond } = await replied();
    const again = discord.redeliver(await settled);
    expect((await respond(4, HI)).outcome).toBe('400 40060');
    expect((await again).unanswered).toBe(true);
  });

  test('with_response gives the message id, and the message itself unless deferred', async () => {
    const { command } = await bareBot();
    for (const type of [4, 5]) {
      const { respond, settled } = command();
      const { json } = await respond(type, DATA[type], { query: '?with_response=true' });
      const { id } = (await settled).message;
      expect(json.interaction).toMatchObject({
        response_message_id: id,
        response_message_loading: type === 5,
      });
      expect(json.resource.message?.id).toBe(type === 4 ? id : undefined);
    }
  });

  test('after a silent defer, @original is the pressed message', async () => {
    const bot = await bareBot();
    const { respond, edit } = await pressed(bot);
    await respond(6);
    await edit({ content: 'Changed' });
    expect(bot.channel.messages().map(({ revisions }) => revisions)).toEqual([['Hi', 'Changed']]);
  });

  test('a deleted message cannot be updated', async () => {
    const bot = await bareBot();
    const { respond } = await pressed(bot);
    bot.channel.messages()[0].delete();
    expect((await respond(7, HI)).outcome).toBe('404 10008');
  });

  test.each([
    ['choices', 25, (n) => times(n, () => ({ name: 'a', value: 'a' }))],
    ['name', 100, (n) => [{ name: long(n), value: 'a' }]],
    ['value', 100, (n) => [{ name: 'a', value: long(n) }]],
  ])('autocomplete %s: at most %i', async (_, limit, make) => {
    const { respond } = typed(await bareBot());
    expect((await respond(8, { choices: make(limit + 1) })).outcome).toBe('400 50035');
    expect((await respond(8, { choices: make(limit) })).outcome).toBe(204);
  });
});

describe('modals', () => {
  const holding = (...components) => modal({ components });

  test.each([
    ['title', 45, (n) => modal({ title: long(n) })],
    ['custom id', 100, (n) => modal({ custom_id: long(n) })],
    ['components', 5, (n) => holding(...times(n, (index) => input({ custom_id: `i${index}` })))],
    ['label', 45, (n) => holding(input({}, { label: long(n) }))],
    ['description', 100, (n) => holding(input({}, { description: long(n) }))],
    ['placeholder', 100, (n) => holding(input({ placeholder: long(n) }))],
    ['input length', 4000, (n) => holding(input({ max_length: n }))],
    ['prefilled value', 10, (n) => holding(input({ max_length: 10, value: long(n) }))],
  ])('%s: at most %i', async (_, limit, make) => {
    const { respond } = (await bareBot()).command();
    expect((await respond(9, make(limit + 1))).outcome).toBe('400 50035');
    expect((await respond(9, make(limit))).outcome).toBe(204);
  });

  test.each([
    ['no components', holding()],
    ['a repeated custom id', holding(input(), input())],
    ['a disabled input', holding(input({ disabled: true }))],
    ['an input with a label of its own', holding(input({ label: 'Twice' }))],
    ['an input in a row', holding(row(input().component))],
  ])('refuses %s', async (_, data) => {
    expect((await (await bareBot()).command().respond(9, data)).outcome).toBe('400 50035');
  });
});

describe('visibility', () => {
  test('an ephemeral message is for its invoker and its token, not for the channel route', async () => {
    const { channel, ada, bo, call, replied } = await bareBot();
    const { message, edit, byChannel, webhook } = await replied({ ...HI, flags: EPHEMERAL });
    expect([channel.messages(), channel.messages(bo), channel.messages(ada)]).toEqual([[], [], [message]]);
    expect((await call('PATCH', byChannel, HI)).outcome).toBe('404 10008');
    expect((await edit({ flags: 0 })).json.flags).toBe(EPHEMERAL);
    expect((await call('DELETE', `${webhook}/messages/@original`)).outcome).toBe(204);
    expect((await edit(HI)).outcome).toBe('404 10008');
  });

  test('a follow-up straight after a defer fills it in and keeps its visibility', async () => {
    const { channel, command } = await bareBot();
    const { respond, followUp } = command();
    await respond(5);
    await followUp({ ...HI, flags: EPHEMERAL });
    expect(channel.messages()).toMatchObject([{ text: 'Hi', flags: 0, onlyFor: null }]);
  });

  test("a token cannot edit another interaction's message", async () => {
    const { call, replied } = await bareBot();
    const [first, second] = [await replied(), await replied()];
    expect((await call('PATCH', `${first.webhook}/messages/${second.message.id}`, HI)).outcome).toBe(
      '404 10008',
    );
  });
});

describe('with only a user install', () => {
  const away = (discord, setup) =>
    discord.addServer({ name: 'Away', botInstalled: false }).addChannel({ name: 'lobby', ...setup });

  test('follow-ups stop at five, as they do not in a server with the bot', async () => {
    const { discord, channel, replied } = await bareBot();
    for (const [place, sixth] of [
      [away(discord), '400 40094'],
      [channel, 200],
    ]) {
      const { followUp } = await replied(HI, place);
      for (let sent = 0; sent < 5; sent++) expect((await followUp(HI)).outcome).toBe(200);
      expect((await followUp(HI)).outcome).toBe(sixth);
    }
  });

  test('the channel routes are closed, in servers and group DMs', async () => {
    const { discord, ada, call, post, replied } = await bareBot();
    for (const place of [away(discord), discord.addGroupChannel([ada])]) {
      expect((await call('PATCH', (await replied(HI, place)).byChannel, HI)).outcome).toBe('403 50001');
      expect((await post(HI, [], place)).outcome).toBe('403 50001');
    }
  });

  test('replies turn ephemeral where external apps are barred', async () => {
    const { discord, server, ada, replied } = await bareBot();
    const atHome = server.addChannel({ name: 'strict', externalApps: false });
    expect((await replied(HI, away(discord, { externalApps: false }))).message.onlyFor).toBe(ada);
    expect((await replied(HI, atHome)).message.onlyFor).toBe(null);
  });
});

describe('permissions', () => {
  const [VIEW, SEND, ATTACH, HISTORY, THREADS] = [1024n, 2048n, 32768n, 65536n, 1n << 38n];

  test.each([
    ['POST', 0n, '403 50001'],
    ['POST', VIEW | THREADS, '403 50013'],
    ['POST', VIEW | SEND, 200],
    ['PATCH', SEND, '403 50001'],
    ['PATCH', VIEW, 200],
    ['GET', VIEW, '403 50001'],
    ['GET', VIEW | HISTORY, 200],
  ])('%s with permissions %s', async (method, permissions, outcome) => {
    const { channel, call, post, replied } = await bareBot();
    channel.botPermissions = permissions;
    const { byChannel } = await replied();
    const result = await (method === 'POST'
      ? post(HI)
      : call(method, byChannel, method === 'GET' ? undefined : HI));
    expect(result.outcome).toBe(outcome);
  });

  test.each([
    [VIEW | SEND, '403 50013'],
    [VIEW | SEND | ATTACH, 200],
  ])('files with permissions %s', async (permissions, outcome) => {
    const { channel, post, replied } = await bareBot();
    channel.botPermissions = permissions;
    const { edit, followUp } = await replied();
    for (const send of [post, edit, followUp]) expect((await send(HI, [file()])).outcome).toBe(outcome);
  });

  test('a thread needs its own sending permission', async () => {
    const { server, channel, post } = await bareBot();
    const thread = server.addThread(channel, { name: 'aside' });
    expect((await post(HI, [], thread)).outcome).toBe(200);
    channel.botPermissions = VIEW | SEND;
    expect((await post(HI, [], thread)).outcome).toBe('403 50013');
  });

  test('an archived thread refuses edits until a post revives it', async () => {
    const { server, channel, call, post, replied } = await bareBot();
    const thread = server.addThread(channel, { name: 'aside' });
    const { edit, byChannel } = await replied({ components: [row(button('go'))] }, thread);
    thread.archived = true;
    expect([(await edit(HI)).outcome, (await call('PATCH', byChannel, HI)).outcome]).toEqual([
      '400 50083',
      '400 50083',
    ]);
    await post(HI, [], thread);
    expect((await edit(HI)).outcome).toBe(200);
  });

  test.each([
    ['the message is deleted', '404 10008', (_, message) => message.delete()],
    ['the channel is deleted', '404 10003', ({ channel }) => channel.delete()],
    ['the bot is removed', '403 50001', ({ server }) => server.removeBot()],
  ])('after %s, an edit gets %s', async (_, outcome, happen) => {
    const bot = await bareBot();
    const { message, byChannel } = await bot.replied();
    happen(bot, message);
    expect((await bot.call('PATCH', byChannel, HI)).outcome).toBe(outcome);
  });
});
