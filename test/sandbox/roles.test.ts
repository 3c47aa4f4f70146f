import { PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import { describe, expect, test } from 'vitest';
import { DEFAULT_BOT_PERMISSIONS } from '../../src/sandbox/index.ts';
import { bareBot, EPHEMERAL, v2, words } from './bare-bot.ts';

const { Administrator, AttachFiles, BanMembers, ManageGuild, ManageRoles, MentionEveryone, ViewChannel } =
  Permission;

async function withRole(setup = {}, options = {}) {
  const bot = await bareBot(options);
  const { server, ada, call } = bot;
  const role = server.addRole({ name: 'Champion', ...setup });
  const get = async (path = '') => (await call('GET', `/guilds/${server.id}${path}`)).json;
  const change = (method, { serverId = server.id, userId = ada.id, roleId = role.id } = {}) =>
    call(method, `/guilds/${serverId}/members/${userId}/roles/${roleId}`);
  return { ...bot, role, get, change, mention: `<@&${role.id}>` };
}

describe('giving and taking', () => {
  test('both can be repeated', async () => {
    const { server, role, ada, get, change } = await withRole();
    server.grantBot(ManageRoles);
    for (const [method, holders] of [
      ['PUT', [ada]],
      ['PUT', [ada]],
      ['DELETE', []],
      ['DELETE', []],
    ]) {
      expect((await change(method)).outcome).toBe(204);
      expect(role.holders).toEqual(holders);
      expect((await get(`/members/${ada.id}`)).roles).toEqual(holders.map(() => role.id));
    }
  });

  test.each([
    ['no Manage Roles', '403 50013', ({ server }) => server.revokeFromBot(ManageRoles)],
    ['a higher role', '403 50013', ({ role }) => role.edit({ position: 2 })],
    [
      'a higher role, as an administrator',
      '403 50013',
      ({ server, role }) => {
        server.grantBot(Administrator);
        role.edit({ position: 2 });
      },
    ],
    [
      'an older role in the same position',
      '403 50013',
      ({ server }) => {
        server.removeBot();
        server.installBot();
        server.grantBot(ManageRoles);
      },
    ],
    [
      "the bot's highest role",
      '403 50013',
      ({ discord, role }) => {
        role.edit({ position: 2 });
        role.give(discord.botUser);
      },
    ],
    ['a managed role', '403 50013', ({ role }) => role.edit({ managed: true })],
    ['@everyone', '404 10011', ({ server }) => ({ roleId: server.id })],
    ['a deleted role', '404 10011', ({ role }) => role.delete()],
    ['someone who has left', '404 10007', ({ server, ada }) => server.setMember(ada, false)],
    ['a server without the bot', '404 10004', ({ server }) => server.removeBot()],
    ['the owner', 204, ({ server, ada }) => void Object.assign(server, { owner: ada })],
    [
      'a role that the bot was moved above',
      204,
      ({ server, role }) => {
        role.edit({ position: 2 });
        server.botRole.edit({ position: 3 });
      },
    ],
  ])('%s: %s', async (_, outcome, arrange) => {
    const bot = await withRole();
    bot.server.grantBot(ManageRoles);
    const ids = arrange(bot);
    expect((await bot.change('PUT', ids)).outcome).toBe(outcome);
    expect(bot.role.isHeldBy(bot.ada)).toBe(outcome === 204);
    expect((await bot.change('DELETE', ids)).outcome).toBe(outcome);
  });

  test('the two share a limit of ten in ten seconds, which reads do not', async () => {
    const { server, clock, get, change } = await withRole({}, { rateLimits: true });
    server.grantBot(ManageRoles);
    for (let count = 0; count < 10; count++)
      expect((await change(count % 2 ? 'PUT' : 'DELETE')).status).toBe(204);
    expect(await change('PUT')).toMatchObject({ status: 429, headers: { 'retry-after': '10' } });
    for (let count = 0; count < 5; count++) expect(await get('/roles')).toHaveLength(3);
    expect(await get('/roles')).toHaveProperty('retry_after', 1);
    clock.now += 10_000;
    expect((await change('PUT')).status).toBe(204);
  });

  test('leaving the server loses every role', async () => {
    const { server, role, ada } = await withRole();
    role.give(ada);
    server.setMember(ada, false);
    server.setMember(ada, true);
    expect(server.rolesOf(ada)).toEqual([]);
  });
});

describe('reading a server', () => {
  test("it has an owner, everyone's role and the bot's", async () => {
    const { discord, server, role, ada, get } = await withRole({
      mentionable: true,
      position: 4,
      permissions: 4n,
    });
    expect(await get(`/members/${(await get()).owner_id}`)).toHaveProperty('roles', []);
    server.owner = ada;
    const roles = [
      { id: server.id, name: '@everyone', position: 0 },
      { id: server.botRole.id, managed: true, tags: { bot_id: discord.botUser.id } },
      { id: role.id, name: 'Champion', managed: false, mentionable: true, position: 4, permissions: '4' },
    ];
    expect(await get()).toMatchObject({ owner_id: ada.id, preferred_locale: 'en-US', roles });
    expect(await get('/roles')).toMatchObject(roles);
    expect(await get(`/members/${discord.botUser.id}`)).toHaveProperty('roles', [server.botRole.id]);
  });

  test('hidden channels can be neither listed nor fetched, and threads are not listed', async () => {
    const { server, channel, role, call, get } = await withRole();
    const staff = server.addChannel({ name: 'staff' });
    server.addThread(channel, { name: 'aside' });
    staff.setOverwrite(role, { allow: ViewChannel });
    const overwrite = { id: role.id, type: 0, allow: '1024', deny: '0' };
    expect((await call('GET', `/channels/${staff.id}`)).json.permission_overwrites).toContainEqual(overwrite);
    const listed = await get('/channels');
    expect(listed.map(({ name }) => name)).toEqual(['general', 'staff']);
    expect(listed[1].permission_overwrites).toContainEqual(overwrite);
    role.delete();
    expect((await get('/channels'))[1].permission_overwrites).not.toContainEqual(overwrite);
    staff.setOverwrite(server.everyone, { deny: ViewChannel });
    expect((await call('GET', `/channels/${staff.id}`)).outcome).toBe('403 50001');
    expect((await get('/channels')).map(({ name }) => name)).toEqual(['general']);
  });

  test.each(['', '/roles', '/channels'])('GET %j is refused once the bot has gone', async (path) => {
    const { server, get } = await withRole();
    server.removeBot();
    expect(await get(path)).toHaveProperty('code', 10004);
  });
});

describe('permissions', () => {
  test("overwrites apply in Discord's order, in threads too, and never to the owner", async () => {
    const { server, channel, role, ada } = await withRole({ permissions: AttachFiles });
    const [thread, muted] = [server.addThread(channel, { name: 'aside' }), server.addRole({ name: 'Muted' })];
    role.give(ada);
    muted.give(ada);
    const mayAttach = () => (thread.permissionsOf(ada) & AttachFiles) !== 0n;
    expect(mayAttach()).toBe(true);
    for (const [target, side, expected] of [
      [server.everyone, 'deny', false],
      [role, 'allow', true],
      [muted, 'deny', true],
      [ada, 'deny', false],
    ]) {
      channel.setOverwrite(target, { [side]: AttachFiles });
      expect(mayAttach()).toBe(expected);
    }
    server.owner = ada;
    expect(mayAttach()).toBe(true);
  });

  test('permissions set by hand are a role, which setting them again reuses', async () => {
    const { server, ada } = await withRole();
    server.setPermissions(ada, BanMembers);
    const role = server.setPermissions(ada, ManageGuild);
    expect(server.rolesOf(ada).map(({ id }) => id)).toEqual([role.id]);
    expect(server.permissionsOf(ada) & (BanMembers | ManageGuild)).toBe(ManageGuild);
  });

  test("the bot has its role's permissions and no more, until a channel says otherwise", async () => {
    const { server } = await withRole();
    const channel = server.addChannel({ name: 'plain' });
    expect(channel.appPermissions).toBe(DEFAULT_BOT_PERMISSIONS);
    server.grantBot(MentionEveryone);
    expect(channel.appPermissions).toBe(DEFAULT_BOT_PERMISSIONS | MentionEveryone);
    channel.botPermissions = ViewChannel;
    expect(channel.appPermissions).toBe(ViewChannel);
  });
});

describe('role pings', () => {
  test.each([
    [true, true, false, true],
    [true, false, true, true],
    [true, false, false, false],
    [false, true, true, false],
  ])(
    'allowed %s, mentionable %s, Mention Everyone %s: %s',
    async (isAllowed, mentionable, isGranted, pings) => {
      const { server, channel, role, ada, bo, mention, post } = await withRole({ mentionable });
      role.give(ada);
      if (isGranted) server.grantBot(MentionEveryone);
      const { json } = await post({
        content: `${mention}, come`,
        allowed_mentions: { roles: isAllowed ? [role.id] : [] },
      });
      role.give(bo);
      const [message] = channel.messages();
      expect(json.mention_roles).toEqual(pings ? [role.id] : []);
      expect(message.pingedRoles.map(({ id }) => id)).toEqual(json.mention_roles);
      expect([message.notified(ada), message.notified(bo)]).toEqual([pings, false]);
      expect(message.notification).toBe('@Champion, come');
    },
  );

  test('a reply pings no role unless it says so, and never when private or silent', async () => {
    const { role, mention, replied } = await withRole({ mentionable: true });
    const pinged = async (body) => (await replied({ content: mention, ...body })).message.pinged;
    const allowed_mentions = { parse: ['roles'] };
    expect(await pinged({})).toEqual([]);
    expect(await pinged({ allowed_mentions })).toEqual([role.id]);
    for (const flags of [EPHEMERAL, 4096]) expect(await pinged({ allowed_mentions, flags })).toEqual([]);
  });

  test('an edit works the mentions out afresh and pings nobody', async () => {
    const { role, mention, replied } = await withRole({ mentionable: true });
    const { message, edit } = await replied(v2(words('Soon')));
    const body = v2(words(mention));
    expect((await edit({ ...body, allowed_mentions: { roles: [role.id] } })).json.mention_roles).toEqual([
      role.id,
    ]);
    expect((await edit(body)).json.mention_roles).toEqual([]);
    expect(message.pingedRoles).toEqual([]);
  });
});

test('a server that requires two-factor authentication needs it of the bot’s owner', async () => {
  const { discord, server, change } = await withRole();
  server.grantBot(ManageRoles);
  server.requiresTwoFactor = true;
  for (const method of ['PUT', 'DELETE']) expect((await change(method)).outcome).toBe('403 60003');
  discord.application.hasTwoFactor = true;
  expect((await change('PUT')).outcome).toBe(204);
});

test('one role can be asked about', async () => {
  const { role, get } = await withRole();
  expect((await get(`/roles/${role.id}`)).name).toBe('Champion');
  role.delete();
  expect((await get(`/roles/${role.id}`)).code).toBe(10011);
});

test('an edit keeps a person’s highlight only if it allows their mention', async () => {
  const { ada, replied } = await withRole();
  const body = v2(words(`<@${ada.id}>`));
  const { message, edit } = await replied(body);
  await edit({ ...body, allowed_mentions: { users: [ada.id] } });
  expect(message.mentioned).toEqual([ada.id]);
  await edit({ ...body, allowed_mentions: { parse: [] } });
  expect(message.mentioned).toEqual([]);
});
