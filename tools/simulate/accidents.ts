import assert from 'node:assert/strict';
import { ChannelType, PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import type { Channel, Fault, Role, SeenRequest, Server } from '../../src/sandbox/index.ts';
import type { Crowd } from './crowd.ts';
import type { Scene } from './scene.ts';
import { POWERS } from './town.ts';

const OUTAGES = [5 * SECOND, 50 * SECOND, 3 * MINUTE, 40 * MINUTE, 9 * HOUR, 3 * DAY];
const SPELLS = [20 * SECOND, 15 * MINUTE, 5 * HOUR, 3 * DAY, 12 * DAY, 45 * DAY];
const ROUTES = [/./, /^\/channels/, /^\/webhooks/, /^\/interactions/, /^\/guilds/];

/** What goes wrong, by name. What people do through the bot, such as barring and deleting, is among the crowd's acts. */
export const ACCIDENTS: Readonly<Record<string, (scene: Scene, crowd: Crowd) => unknown>> = {
  restart: (scene) => stopFor(scene, 'the bot is stopped'),

  backup(scene) {
    scene.tell('A backup is taken.');
    scene.host.backUp();
  },

  restore: (scene) =>
    scene.host.hasBackup &&
    stopFor(scene, 'the bot is stopped for a restore', async () => {
      const said = (await scene.host.restore()).join(' ');
      assert.doesNotMatch(said, /could not|No earlier/, `A restore over a sound database said: ${said}`);
      scene.restoredAt = scene.now;
    }),

  'API outage': (scene) =>
    disturb(
      scene,
      'Discord answers 500',
      { when: () => true, fail: { status: 500 } },
      scene.dice.any(OUTAGES),
    ),

  'failing route'(scene) {
    const route = scene.dice.any(ROUTES.slice(1));
    disturb(scene, `${route} answers 500`, { when: ({ path }) => route.test(path), fail: { status: 500 } });
  },

  'lost answers'(scene) {
    const [route, count] = [scene.dice.any(ROUTES), scene.dice.any([1, 4])];
    disturb(scene, `${route} loses ${count} answers to each request`, {
      when: firstTries(route, count),
      loseAnswer: true,
    });
  },

  '429s'(scene) {
    const route = scene.dice.any(ROUTES.slice(1, 3));
    // The client waits out a short one in real time, and gives up on a long one.
    const fail = { status: 429, retryAfter: 60 };
    disturb(scene, `${route} answers 429`, { when: firstTries(route, 1), fail });
  },

  async 'gateway outage'(scene) {
    const { discord, dice, host } = scene;
    const length = dice.any(OUTAGES);
    const heal = discord.dropShard(0);
    const isUp = (): boolean => host.bot?.status().shards.every(Boolean) ?? true;
    await until(() => !isUp());
    spell(scene, 'the gateway is down', length, true, async () => {
      heal();
      await until(isUp);
    });
    await scene.pass(length);
  },

  'short pages'(scene) {
    scene.tell('Discord lists one server to a page.');
    scene.discord.serversPerPage = 1;
  },

  'deleted messages'(scene) {
    const recent = scene.publicPosts.filter(({ deleted }) => !deleted).slice(-6);
    for (const message of recent.filter(() => scene.dice.chance(0.4))) {
      scene.tell(`Deleted in ${message.channel.name}: ${message.text.slice(0, 50).replaceAll('\n', ' ')}`);
      message.delete();
    }
  },

  'deleted channel'(scene) {
    const { channels } = scene.town;
    const channel = anyChannel(scene);
    scene.tell(`${channel.name} is deleted, and made again.`);
    const lost = channels.filter((one) => !one.deleted && (one === channel || one.parent === channel));
    channel.delete();
    const server = channel.server as Server;
    const parent = channel.parent ?? server.addChannel({ name: channel.name });
    for (const old of lost) {
      const isPrivate = old.type === ChannelType.PrivateThread;
      channels[channels.indexOf(old)] = old.parent
        ? server.addThread(parent, { name: old.name, isPrivate })
        : parent;
    }
  },

  'closed channel'(scene) {
    const chosen = anyChannel(scene);
    const channel = chosen.parent ?? chosen;
    const allowed = channel.botPermissions;
    const name = scene.dice.any([
      'ViewChannel',
      'SendMessages',
      'SendMessagesInThreads',
      'AttachFiles',
    ] as const);
    if (
      spell(scene, `the bot lacks a permission in ${channel.name}`, scene.dice.any(SPELLS), false, () => {
        channel.setOverwrite(scene.discord.botUser, null);
      })
    ) {
      scene.tell(`That is ${name}.`);
      channel.botPermissions = allowed & ~Permission[name];
    }
  },

  'closed thread'(scene) {
    const thread = scene.dice.any(scene.town.channels.filter(({ parent }) => parent));
    const state = scene.dice.any(['archived', 'locked', 'isBotAdded'] as const);
    thread[state] = true;
    spell(scene, `${thread.name} has ${state}`, scene.dice.any(SPELLS), false, () => {
      thread[state] = false;
    });
  },

  'deleted role'(scene) {
    const { roles } = scene.town;
    const role = scene.dice.any(roles);
    scene.tell(`${role.name} is deleted in ${role.server.name}, and made again.`);
    role.delete();
    roles[roles.indexOf(role)] = role.server.addRole({ name: role.name, mentionable: true });
  },

  'hindered role'(scene) {
    const role = scene.dice.any(scene.town.roles);
    const [name, set] = scene.dice.any(Object.entries(hindrancesTo(role)));
    if (spell(scene, `${name} in ${role.server.name}`, scene.dice.any(SPELLS), false, () => set(false)))
      set(true);
  },

  async 'changed powers'(scene, crowd) {
    const { town, dice } = scene;
    const [server, person] = [dice.any(town.servers), dice.any(town.people.slice(1, 5))];
    const powers = dice.any([0n, 0n, ...POWERS.slice(1)]);
    if (!server.hasMember(person)) return;
    scene.tell(`${person.name} now has the permissions ${powers} in ${server.name}.`);
    server.setPermissions(person, powers);
    await crowd.tryEverything(person, server);
  },

  leaver(scene) {
    const { town, dice } = scene;
    const [server, person] = [dice.any(town.servers), dice.any(town.people.slice(1))];
    const isNew = spell(scene, `${person.name} is not in ${server.name}`, dice.any(SPELLS), false, () =>
      server.setMember(person, true),
    );
    if (isNew) server.setMember(person, false);
  },

  'kicked bot'(scene) {
    const server = scene.dice.any(scene.town.servers);
    const isNew = spell(
      scene,
      `the bot is out of ${server.name}`,
      scene.dice.any(SPELLS.slice(0, 4)),
      false,
      () => {
        server.installBot();
        scene.town.equipBot(server);
      },
    );
    if (isNew) server.removeBot();
  },
};

/** False if it is so already. */
function spell(scene: Scene, name: string, length: number, isOutage: boolean, end: () => unknown): boolean {
  if ([...scene.spells].some((known) => known.name === name)) return false;
  scene.tell(`For ${length / SECOND} s, ${name}.`);
  scene.cast({ name, isOutage, end }, length);
  return true;
}

async function stopFor(scene: Scene, name: string, meanwhile?: () => Promise<void>): Promise<void> {
  const length = scene.dice.any(OUTAGES);
  await scene.host.stop();
  await meanwhile?.();
  spell(scene, name, length, true, () => scene.host.start());
  await scene.pass(length);
}

/** People go on playing through it. */
function disturb(
  scene: Scene,
  name: string,
  fault: Fault,
  length = scene.dice.any(OUTAGES.slice(0, 3)),
): void {
  spell(scene, name, length, true, scene.discord.inject({ ...fault, times: Infinity }));
}

/** It counts by request, and not across them, so that their order on the wire changes nothing. */
function firstTries(route: RegExp, count: number): Fault['when'] {
  const tries = new Map<string, number>();
  return ({ method, path, body }: SeenRequest) => {
    const key = `${method} ${path} ${JSON.stringify(body)}`;
    tries.set(key, (tries.get(key) ?? 0) + 1);
    return route.test(path) && (tries.get(key) ?? 0) <= count;
  };
}

function hindrancesTo(role: Role): Record<string, (isOn: boolean) => void> {
  const { server } = role;
  const edit = (changes: Parameters<Role['edit']>[0]): void => void (role.deleted || role.edit(changes));
  return {
    'the bot lacks Manage Roles': (isOn) =>
      server.botInstalled && server[isOn ? 'revokeFromBot' : 'grantBot'](Permission.ManageRoles),
    'two-factor authentication is required': (isOn) => Object.assign(server, { requiresTwoFactor: isOn }),
    [`${role.name} is above the bot`]: (isOn) => edit({ position: isOn ? 9 : 1 }),
    [`${role.name} can ban`]: (isOn) => edit({ permissions: isOn ? Permission.BanMembers : 0n }),
  };
}

function anyChannel({ town, dice }: Scene): Channel {
  return dice.any(town.openChannels.filter(({ server }) => server));
}

/** Sockets take real time. */
async function until(holds: () => boolean): Promise<void> {
  while (!holds()) await new Promise((resolve) => setTimeout(resolve, 5));
}
