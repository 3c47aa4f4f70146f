import { ChannelType, PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import { channelPayload } from '../payloads.ts';
import { rolePayload } from '../role-payload.ts';
import { serverEvent } from '../server-payloads.ts';
import { Channel, type ChannelSetup } from './channel.ts';
import { ALL_PERMISSIONS, DEFAULT_BOT_PERMISSIONS, DEFAULT_EVERYONE_PERMISSIONS } from './permissions.ts';
import type { Person } from './person.ts';
import { Role, type RoleSetup } from './role.ts';
import type { World } from './world.ts';

type GuildChannelKind =
  | ChannelType.GuildText
  | ChannelType.GuildAnnouncement
  | ChannelType.GuildVoice
  | ChannelType.GuildCategory
  | ChannelType.GuildForum;

export interface ServerSetup {
  name: string;
  locale?: string;
  botInstalled?: boolean;
  /** How many roles it starts with, counting everyone's and the bot's. The rest are idle, and only listed. */
  roles?: number;
  /** Channels that are listed and appear nowhere else. */
  idleChannels?: number;
}

export class Server {
  readonly id: string;
  readonly name: string;
  readonly channels = new Set<Channel>();
  /** Oldest first, everyone's included. */
  readonly roles = new Set<Role>();
  readonly everyone: Role;
  readonly idleRoles: number;
  readonly idleChannels: number;
  /** The idle roles, then the idle channels, are numbered from here. */
  readonly firstSceneryId: bigint;
  locale: string;
  owner: Person;
  botInstalled = false;
  /** A server can have the commands without the bot. */
  commandsInstalled = false;
  /** AutoMod refuses a public message that holds one of these. */
  readonly blockedWords: string[] = [];
  /** For moderating, which a bot then needs on its owner's account. */
  requiresTwoFactor = false;
  unavailable = false;
  readonly #world: World;
  readonly #nicknames = new Map<string, string | null>();
  readonly #personalRoles = new Map<Person, Role>();
  readonly #leavers = new Set<string>();
  readonly #openedCommands = new Set<string>();
  #botRole: Role | null = null;

  constructor(world: World, id: string, setup: ServerSetup) {
    const { name, locale = 'en-US', botInstalled = true, roles = 1, idleChannels = 0 } = setup;
    this.#world = world;
    this.id = id;
    this.name = name;
    this.locale = locale;
    this.owner = world.founder;
    const permissions = DEFAULT_EVERYONE_PERMISSIONS;
    this.everyone = new Role(world, this, id, { name: '@everyone', position: 0, permissions });
    this.roles.add(this.everyone);
    this.idleRoles = Math.max(0, roles - 2);
    this.idleChannels = idleChannels;
    this.firstSceneryId = world.ids.nextRun(this.idleRoles + idleChannels);
    world.servers.set(id, this);
    if (botInstalled) this.installBot();
  }

  addChannel(
    setup: Pick<ChannelSetup, 'name' | 'botPermissions' | 'externalApps'> & { type?: GuildChannelKind },
  ): Channel {
    return this.#add('CHANNEL_CREATE', { ...setup, type: setup.type ?? ChannelType.GuildText });
  }

  addThread(parent: Channel, { name, isPrivate }: { name: string; isPrivate?: boolean }): Channel {
    const { externalApps } = parent;
    const type = isPrivate ? ChannelType.PrivateThread : ChannelType.PublicThread;
    return this.#add('THREAD_CREATE', { name, parent, externalApps, type });
  }

  /** Everyone is a member until they leave, and whoever comes back has no roles. */
  setMember(person: Person, isMember: boolean): void {
    if (isMember) this.#leavers.delete(person.id);
    else {
      this.#leavers.add(person.id);
      for (const role of this.rolesOf(person)) role.take(person);
    }
  }

  hasMember(person: Person): boolean {
    return !this.#leavers.has(person.id);
  }

  setNickname(person: Person, nickname: string | null): void {
    this.#nicknames.set(person.id, nickname);
  }

  nicknameOf(person: Person): string | null {
    return this.#nicknames.get(person.id) ?? null;
  }

  addRole(setup: RoleSetup): Role {
    const role = new Role(this.#world, this, this.#world.ids.next(), setup);
    this.roles.add(role);
    this.announce('GUILD_ROLE_CREATE', () => ({ guild_id: this.id, role: rolePayload(role) }));
    this.#world.emit('rolesChange', this);
    return role;
  }

  role(id: string): Role | undefined {
    return [...this.roles].find((role) => role.id === id);
  }

  /** Highest first, and without everyone's. */
  rolesOf(person: Person): Role[] {
    return [...this.roles].filter((role) => role.isHeldBy(person)).sort((a, b) => (a.isAbove(b) ? -1 : 1));
  }

  /** The managed role that Discord makes when the bot joins. */
  get botRole(): Role {
    if (!this.#botRole) throw new Error(`The bot is not in ${this.name}`);
    return this.#botRole;
  }

  grantBot(permissions: bigint): void {
    this.botRole.edit({ permissions: this.botRole.permissions | permissions });
  }

  revokeFromBot(permissions: bigint): void {
    this.botRole.edit({ permissions: this.botRole.permissions & ~permissions });
  }

  /** Grants these on top of everyone's, through a role that is the person's alone. */
  setPermissions(person: Person, permissions: bigint): Role {
    const earlier = this.#personalRoles.get(person);
    const role = earlier && !earlier.deleted ? earlier : this.addRole({ name: `Role of ${person.name}` });
    this.#personalRoles.set(person, role);
    role.edit({ permissions });
    role.give(person);
    return role;
  }

  /** Before any channel's overwrites. */
  permissionsOf(person: Person): bigint {
    const granted = this.rolesOf(person).reduce(
      (all, role) => all | role.permissions,
      this.everyone.permissions,
    );
    return person === this.owner || granted & Permission.Administrator ? ALL_PERMISSIONS : granted;
  }

  /** An admin opens the command to every member, whatever its default permissions. */
  overrideCommandPermissions(commandName: string): void {
    this.#openedCommands.add(commandName);
  }

  isOpenToAll(commandName: string): boolean {
    return this.#openedCommands.has(commandName);
  }

  installBot(): void {
    const { botUser } = this.#world;
    this.#botRole ??= this.addRole({
      name: botUser.name,
      permissions: DEFAULT_BOT_PERMISSIONS,
      managed: true,
    });
    this.#botRole.give(botUser);
    this.botInstalled = true;
    this.commandsInstalled = true;
    // Only a server that returns from an outage, or arrives after READY, carries `unavailable: false`.
    this.announce('GUILD_CREATE', () => ({ ...serverEvent(this), unavailable: undefined }));
  }

  removeBot(): void {
    this.announce('GUILD_DELETE', () => ({ id: this.id }));
    this.botInstalled = false;
    this.commandsInstalled = false;
    this.#botRole?.delete();
    this.#botRole = null;
    for (const role of this.rolesOf(this.#world.botUser)) role.take(this.#world.botUser);
    this.#world.emit('removal', this);
  }

  setUnavailable(unavailable: boolean): void {
    this.unavailable = unavailable;
    if (unavailable) this.announce('GUILD_DELETE', () => ({ id: this.id, unavailable }));
    else this.announce('GUILD_CREATE', () => serverEvent(this));
  }

  announce(event: string, data: () => object): void {
    if (this.botInstalled) this.#world.emit('serverEvent', this, event, data);
  }

  #add(event: string, setup: ChannelSetup): Channel {
    const channel = new Channel(this.#world, { ...setup, server: this });
    this.channels.add(channel);
    this.announce(event, () => channelPayload(channel));
    return channel;
  }
}
