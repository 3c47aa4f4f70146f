import { describe, expect, test } from 'vitest';
import { bareBot, button, EPHEMERAL, input, long, modal, row, times } from './bare-bot.ts';

const slash = (extra = {}) => ({ name: 'a', description: 'A', ...extra });
const option = (extra = {}) => ({ type: 3, ...slash(extra) });
const taking = (...options) => slash({ options });
const sub = (...options) => option({ type: 1, options });
const group = (...options) => option({ type: 2, options });
const choices = (count, extra) => times(count, () => ({ name: 'c', value: 'c', ...extra }));

describe('registration', () => {
  // Two characters for the command and for each option, and 200 for each choice by its longest translation.
  const sized = (size) => [
    taking(
      option({ choices: choices(25, { name_localizations: { de: long(100) }, value: long(100) }) }),
      option({ name: 'b', choices: choices(14, { name: long(100), value: long(100) }) }),
      option({ name: 'c', choices: choices(1, { name: long(100), value: long(size - 7908) }) }),
    ),
  ];

  test.each([
    ['name', 32, (n) => [slash({ name: long(n) })]],
    ['description', 100, (n) => [slash({ description: long(n) })]],
    ['translated description', 100, (n) => [slash({ description_localizations: { de: long(n) } })]],
    ['slash commands', 100, (n) => times(n, (index) => slash({ name: `c${index}` }))],
    ['user commands', 15, (n) => times(n, (index) => ({ type: 2, name: `User ${index}` }))],
    ['options', 25, (n) => [taking(...times(n, (index) => option({ name: `o${index}` })))]],
    ['choices', 25, (n) => [taking(option({ choices: choices(n) }))]],
    ['characters in a command', 8000, sized],
  ])('%s: at most %i', async (_, limit, make) => {
    const { register } = await bareBot();
    expect((await register(...make(limit + 1))).outcome).toBe('400 50035');
    expect((await register(...make(limit))).outcome).toBe(200);
  });

  test.each([
    ['a capital', [slash({ name: 'Play' })], /valid name/],
    ['a space', [taking(option({ name: 'a b' }))], /valid name/],
    ['a capital in a translation', [slash({ name_localizations: { de: 'Spiel' } })], /valid name/],
    ['an unknown locale', [slash({ name_localizations: { ar: 'a' } })], /name_localizations/],
    ['no description', [{ name: 'a' }], /description/],
    ['a described user command', [slash({ type: 2 })], /context-menu/],
    ['a repeated command', [slash(), slash()], /used twice/],
    ['a repeated option', [taking(option(), option())], /used twice/],
    [
      'a clashing translation',
      [taking(option(), option({ name: 'b', name_localizations: { de: 'a' } }))],
      /used twice/,
    ],
    ['required after optional', [taking(option(), option({ name: 'b', required: true }))], /come first/],
    [
      'choices with autocomplete',
      [taking(option({ choices: choices(1), autocomplete: true }))],
      /autocomplete/,
    ],
    ['a choice of the wrong type', [taking(option({ type: 4, choices: choices(1) }))], /option's type/],
    ['a range on text', [taking(option({ min_value: 1 }))], /min_value/],
    ['a value beside a subcommand', [taking(sub(), option({ name: 'b' }))], /Nesting/],
    ['a subcommand in a subcommand', [taking(sub(sub()))], /Nesting/],
    ['a group in a group', [taking(group(group()))], /Nesting/],
    ['permissions as a number', [slash({ default_member_permissions: 32 })], /must be string/],
    ['an unknown context', [slash({ contexts: [3] })], /contexts/],
    ['an unknown install type', [slash({ integration_types: [2] })], /integration_types/],
  ])('refuses %s', async (_, commands, detail) => {
    const { discord, register } = await bareBot();
    expect((await register(...commands)).outcome).toBe('400 50035');
    expect(discord.refusals).toMatchObject([{ detail: expect.stringMatching(detail) }]);
    expect(discord.commands()).toMatchObject([{ name: 'go' }]);
  });

  test.each(['じゃんけん', 'खेलें', 'เล่น', "l'été", 'best-of_3'])('accepts the name %s', async (name) => {
    expect((await (await bareBot()).register(slash({ name }))).outcome).toBe(200);
  });

  test('commands come back with defaults filled in, and with translations only on request', async () => {
    const { discord, call, commandsPath, register } = await bareBot();
    await register(taking(option({ required: false, name_localizations: { de: 'b' } })));
    expect((await call('GET', commandsPath)).json).toEqual([
      {
        ...taking(option()),
        id: expect.stringMatching(/^\d{17,19}$/),
        version: expect.any(String),
        application_id: discord.applicationId,
        type: 1,
        default_member_permissions: null,
        dm_permission: true,
        contexts: null,
        integration_types: [0],
        nsfw: false,
      },
    ]);
    expect((await call('GET', `${commandsPath}?with_localizations=true`)).json).toMatchObject([
      { name_localizations: null, options: [{ name_localizations: { de: 'b' } }] },
    ]);
  });

  test('a command keeps its id, and its version until it changes', async () => {
    const { register } = await bareBot();
    const [first] = (await register(slash())).json;
    expect((await register(slash())).json).toEqual([first]);
    const [changed] = (await register(slash({ description: 'B' }))).json;
    expect([changed.id === first.id, changed.version === first.version]).toEqual([true, false]);
  });

  test("a server's commands are its own, have no contexts, and need the bot", async () => {
    const { discord, server, call } = await bareBot();
    const path = `/applications/${discord.applicationId}/guilds/${server.id}/commands`;
    await call('PUT', path, [slash({ contexts: [0] })]);
    expect(discord.registeredCommands(server)).toMatchObject([{ name: 'a', guild_id: server.id }]);
    expect(discord.registeredCommands(server)[0]).not.toHaveProperty('contexts');
    expect([discord.commands(server).length, discord.commands().length]).toEqual([2, 1]);
    server.removeBot();
    expect((await call('PUT', path, [])).outcome).toBe('403 50001');
  });

  test('only 200 commands can be created in a day', async () => {
    const { clock, register } = await bareBot();
    const batch = (prefix, count) => times(count, (index) => slash({ name: prefix + index }));
    await register(...batch('a', 100));
    expect((await register(...batch('b', 99))).outcome).toBe(200);
    expect((await register(...batch('b', 100))).outcome).toBe('400 30034');
    clock.now += 24 * 60 * 60 * 1000;
    expect((await register(...batch('b', 100))).outcome).toBe(200);
  });
});

describe("a person's app", () => {
  const COMMANDS = [
    slash({
      name: 'roll',
      contexts: [0],
      options: [
        option({ type: 4, name: 'n', required: true, min_value: 1, max_value: 6 }),
        option({ name: 'die', choices: choices(1) }),
        option({ name: 'note', max_length: 3 }),
      ],
    }),
    slash({ name: 'tree', options: [sub()] }),
    slash({ name: 'manage', default_member_permissions: '32' }),
    slash({ name: 'admin', default_member_permissions: '0' }),
  ];

  test.each([
    ['gone', {}, /not registered/],
    ['roll', {}, /"n" is required/],
    ['roll', { n: 7 }, /from 1 to 6/],
    ['roll', { n: 1.5 }, /Integer/],
    ['roll', { n: 1, die: 'd' }, /no choice/],
    ['roll', { n: 1, note: 'long' }, /1 to 3 characters/],
    ['roll', { n: 1, other: true }, /does not exist/],
    ['tree', {}, /needs a subcommand/],
    ['tree b', {}, /no subcommand/],
    ['manage', {}, /permission/],
    ['admin', {}, /permission/],
  ])('sends /%s %j only when unchecked', async (name, values, problem) => {
    const { discord, ada, channel, register, routesOf } = await bareBot();
    await register(...COMMANDS);
    expect(() => discord.run(ada, channel, name, values)).toThrow(problem);
    expect(
      (await routesOf(discord.run(ada, channel, name, values, { unchecked: true })).respond(5)).outcome,
    ).toBe(204);
  });

  test('offers a command only in its contexts and install types', async () => {
    const { discord, ada, register } = await bareBot();
    await register(...COMMANDS);
    expect(() => discord.run(ada, discord.addDirectChannel(ada), 'roll', { n: 1 })).toThrow(/context/);
    expect(() => discord.run(ada, discord.addGroupChannel([ada]), 'tree a')).toThrow(/context/);
  });

  test("a permission, or an admin's override, opens a command", async () => {
    const { discord, server, channel, ada, bo, register } = await bareBot();
    await register(...COMMANDS);
    server.setPermissions(ada, 32n);
    expect(() => discord.run(ada, channel, 'manage')).not.toThrow();
    expect(() => discord.run(bo, channel, 'manage')).toThrow(/permission/);
    server.overrideCommandPermissions('manage');
    expect(() => discord.run(bo, channel, 'manage')).not.toThrow();
  });

  test('presses only an enabled button that the person can see', async () => {
    const { discord, ada, bo, replied } = await bareBot();
    const components = [row(button('go'), button('off', { label: 'Off', disabled: true }))];
    const { message } = await replied({ components, flags: EPHEMERAL });
    expect(() => discord.press(bo, message, 'Go')).toThrow(/cannot see/);
    expect(() => discord.press(ada, message, 'Off')).toThrow(/disabled/);
    expect(() => discord.press(ada, message, 'Stop')).toThrow(/\[Go, Off]/);
    expect(() => discord.press(ada, message, 'Stop', { unchecked: true })).not.toThrow();
  });

  test.each([
    [{}, /required/],
    [{ text: 'long' }, /0 to 3/],
    [{ text: 'a', other: 'a' }, /no input/],
  ])('does not submit %j', async (values, problem) => {
    const { discord, ada, command } = await bareBot();
    const { respond, settled } = command();
    await respond(9, modal({ components: [input({ max_length: 3 })] }));
    const opener = await settled;
    expect(() => discord.submit(ada, opener, values)).toThrow(problem);
  });
});
