import { EventEmitter } from 'node:events';
import { Application } from './application.ts';
import type { Channel } from './channel.ts';
import type { Person } from './person.ts';
import type { Server } from './server.ts';
import { OLDEST_ID, Snowflakes } from './snowflakes.ts';

interface WorldEvents {
  /** A message was made, edited or deleted. */
  change: [channel: Channel];
  /** A role was made, changed, deleted, given or taken. */
  rolesChange: [server: Server];
  /** The bot was removed from a server. */
  removal: [server: Server];
  /** Something that the Guilds intent reports. Its data is written out only if a session is listening. */
  serverEvent: [server: Server, name: string, data: () => object];
}

/** Everything that exists on the stand-in, and its clock. */
export class World extends EventEmitter<WorldEvents> {
  readonly now: () => number;
  readonly keepHistory: boolean;
  readonly ids: Snowflakes;
  readonly botUser: Person;
  /** Owns each server until somebody else is made its owner, and never acts. */
  readonly founder: Person = {
    id: String(OLDEST_ID),
    name: 'Founder',
    username: 'founder',
    locale: 'en-US',
    bot: false,
  };
  readonly application = new Application();
  readonly servers = new Map<string, Server>();
  readonly people = new Map<string, Person>();
  readonly channels = new Map<string, Channel>();
  /** Discord's list of the bot's servers can have short pages before its last. */
  serversPerPage = Infinity;

  constructor(now: () => number, keepHistory: boolean) {
    super();
    this.setMaxListeners(0);
    this.now = now;
    this.keepHistory = keepHistory;
    this.ids = new Snowflakes(now);
    this.botUser = { id: this.ids.next(), name: 'Bot', username: 'bot', locale: 'en-US', bot: true };
    for (const person of [this.botUser, this.founder]) this.people.set(person.id, person);
  }

  serversWithBot(): Server[] {
    return [...this.servers.values()].filter((server) => server.botInstalled);
  }
}
