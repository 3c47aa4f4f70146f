import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server as HttpServer } from 'node:http';
import { type APIApplicationCommand, ChannelType, MessageFlags } from 'discord-api-types/v10';
import { ClientApp } from './client-app.ts';
import { CommandRegistry } from './command-registry.ts';
import { Gateway } from './gateway.ts';
import { LiveInteractions } from './interaction.ts';
import type { Fault } from './rest/faults.ts';
import { type Backend, Routes } from './rest/routes.ts';
import { type LoggedRefusal, type LoggedRequest, Traffic } from './rest/traffic.ts';
import type { Application } from './world/application.ts';
import { Channel } from './world/channel.ts';
import { Message } from './world/message.ts';
import type { Person } from './world/person.ts';
import { Server, type ServerSetup } from './world/server.ts';
import { shardOf } from './world/snowflakes.ts';
import { World } from './world/world.ts';

export interface StandInOptions {
  /** The clock behind every time limit and id. */
  now?: () => number;
  /** The shard count that `GET /gateway/bot` recommends. New servers take turns among the shards. */
  shards?: number;
  /** False keeps no `requests` and no message `revisions`. */
  keepHistory?: boolean;
  /** True enforces Discord's rate limits. */
  rateLimits?: boolean;
  /** Discord's OpenAPI schema, to check bodies against as well. Default: `DISCORD_OPENAPI`. */
  openApiPath?: string | null;
}

export async function startStandIn(options: StandInOptions = {}): Promise<StandIn> {
  const { now = Date.now, shards = 1, keepHistory = true, rateLimits = false } = options;
  const { openApiPath = process.env.DISCORD_OPENAPI || null } = options;
  // Idle sockets stay open, because closing one just as the client reuses it would be a fault nobody injected.
  const http = createServer({ keepAliveTimeout: 0 }).listen({ host: '127.0.0.1', port: 0, backlog: 4096 });
  await once(http, 'listening');
  const world = new World(now, keepHistory);
  // As on Discord, a token begins with the application's id in Base64.
  const token = `${Buffer.from(world.botUser.id).toString('base64url')}.stand-in.${randomUUID()}`;
  const gateway = new Gateway(world, http, token, shards);
  const registry = new CommandRegistry(world);
  const interactions = new LiveInteractions();
  const discord = new StandIn(http, { world, gateway, registry, interactions, token, openApiPath }, shards);
  discord.rateLimits = rateLimits;
  return discord;
}

/** A local Discord: the places and people on it, what they can do, and what the bot did. */
export class StandIn extends ClientApp {
  /** For discord.js's `rest.api`. */
  readonly apiUrl: string;
  readonly token: string;
  readonly applicationId: string;
  readonly application: Application;
  readonly botUser: Person;
  readonly requests: LoggedRequest[];
  /** What the stand-in itself refused. Injected faults and 429s are not listed. */
  readonly refusals: LoggedRefusal[];
  readonly #http: HttpServer;
  readonly #backend: Backend;
  readonly #traffic: Traffic;
  readonly #shards: number;

  constructor(http: HttpServer, backend: Backend, shards: number) {
    super(backend);
    this.#http = http;
    this.#backend = backend;
    this.#shards = shards;
    this.#traffic = new Traffic(backend.world, new Routes(backend));
    this.apiUrl = `http://${new URL(backend.gateway.url).host}/api`;
    this.token = backend.token;
    this.botUser = backend.world.botUser;
    this.applicationId = this.botUser.id;
    this.application = backend.world.application;
    this.requests = this.#traffic.requests;
    this.refusals = this.#traffic.refusals;
    http.on('request', (request, response) => this.#traffic.serve(request, response));
  }

  addServer(setup: ServerSetup): Server {
    const { world } = this.#backend;
    return new Server(world, world.ids.nextOnShard(world.servers.size % this.#shards, this.#shards), setup);
  }

  addDirectChannel(person: Person): Channel {
    return new Channel(this.#backend.world, {
      name: person.name,
      type: ChannelType.DM,
      recipients: [person],
    });
  }

  addGroupChannel(people: readonly Person[]): Channel {
    const name = people.map((person) => person.name).join(', ');
    return new Channel(this.#backend.world, { name, type: ChannelType.GroupDM, recipients: people });
  }

  addPerson(setup: Pick<Person, 'name'> & Partial<Omit<Person, 'id'>>): Person {
    const { world } = this.#backend;
    const id = world.ids.next();
    const { name, username = `user${id}`, locale = 'en-US', bot = false } = setup;
    const person = { id, name, username, locale, bot };
    world.people.set(id, person);
    return person;
  }

  /** A message that the bot posted before this stand-in was started. Its token is dead. */
  addMessage(channel: Channel, components: Message['components'], onlyFor: Person | null): Message {
    const draft = { content: '', embeds: [], components, flags: MessageFlags.IsComponentsV2, files: [] };
    return new Message(this.#backend.world, channel, draft, {
      onlyFor,
      invokedBy: null,
      pinged: [],
      mentioned: [],
    });
  }

  /** Gives the server, channel, person or message that `add` makes the id that a stored database has for it. */
  withId<T>(id: string, add: () => T): T {
    this.#backend.world.ids.reserved = id;
    return add();
  }

  /** Gives the application the command that Discord adds when Activities are switched on. */
  addEntryPoint(): void {
    this.#backend.registry.addEntryPoint();
  }

  /** The global commands, and the server's own. */
  commands(server: Server | null = null): APIApplicationCommand[] {
    return this.#backend.registry.availableIn(server);
  }

  /** The commands of exactly one scope: the server's, or else the global one. */
  registeredCommands(server: Server | null = null): APIApplicationCommand[] {
    return this.#backend.registry.in(server);
  }

  /** Calls the listener whenever a message is made, edited or deleted, until the result is called. */
  onChange(listener: (channel: Channel) => void): () => void {
    this.#backend.world.on('change', listener);
    return () => void this.#backend.world.off('change', listener);
  }

  /** Calls the listener whenever a role is made, changed, deleted, given or taken, until the result is called. */
  onRolesChange(listener: (server: Server) => void): () => void {
    this.#backend.world.on('rolesChange', listener);
    return () => void this.#backend.world.off('rolesChange', listener);
  }

  get requestCount(): number {
    return this.#traffic.requestCount;
  }

  get inFlight(): number {
    return this.#traffic.inFlight;
  }

  get identifies(): number {
    return this.#backend.gateway.identifies;
  }

  /** A real delay on every REST request: half before it takes effect and half after. */
  get latencyMs(): number {
    return this.#traffic.latencyMs;
  }

  set latencyMs(milliseconds: number) {
    this.#traffic.latencyMs = milliseconds;
  }

  /** While true, a request over one of Discord's rate limits gets 429 and has no effect. */
  get rateLimits(): boolean {
    return this.#traffic.limits.enforced;
  }

  set rateLimits(enforced: boolean) {
    this.#traffic.limits.enforced = enforced;
  }

  /** How many requests got 429 for being over a limit. Injected ones are not counted. */
  get rateLimited(): number {
    return this.#traffic.limits.rejected;
  }

  /** Cuts each page of the bot's list of servers short, whatever was asked for. */
  set serversPerPage(count: number) {
    this.#backend.world.serversPerPage = count;
  }

  /** Returns a function that removes the fault. */
  inject(fault: Fault): () => void {
    return this.#traffic.faults.add(fault);
  }

  /** While true, new gateway connections are refused. Open ones stay. */
  get gatewayDown(): boolean {
    return this.#backend.gateway.down;
  }

  set gatewayDown(down: boolean) {
    this.#backend.gateway.down = down;
  }

  closeGateway(code: number): void {
    this.#backend.gateway.closeAll(code);
  }

  /** Cuts the gateway's sockets without a close frame. */
  dropGateway(): void {
    this.#backend.gateway.dropAll();
  }

  /** Cuts one shard's socket, and each new one as it identifies or resumes, until the result is called. */
  dropShard(shard: number): () => void {
    return this.#backend.gateway.interrupt({ shard, silent: false });
  }

  /** Leaves one shard's sockets open but dead. The result cuts them, so that the client resumes. */
  silenceShard(shard: number): () => void {
    return this.#backend.gateway.interrupt({ shard, silent: true });
  }

  /** The server's shard, for a client that uses the recommended count. */
  shardOf(server: Server): number {
    return shardOf(server.id, this.#shards);
  }

  /** Resolves once every shard has identified or resumed. */
  connected(): Promise<void> {
    return this.#backend.gateway.connected();
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#http.close(resolve));
    this.gatewayDown = true;
    this.dropGateway();
    this.#http.closeAllConnections();
    this.#backend.interactions.giveUpAll();
    await closed;
  }
}
