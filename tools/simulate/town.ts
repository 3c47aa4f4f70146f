import { PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import type { Channel, Person, Role, Server, StandIn } from '../../src/sandbox/index.ts';
import type { Dice } from './dice.ts';

const NAMES = ['Ada', 'Ben', 'Cleo', 'Dan', 'Eve', 'Finn', 'Gus', 'Hana', 'Ivo', 'Jo', 'Kit', 'Lena'];
const LOCALES = ['en-US', 'de', 'es-ES', 'fr', 'ja', 'pt-BR', 'ko'];
export const MANAGER = Permission.ManageGuild | Permission.ManageRoles;
export const POWERS = [
  MANAGER,
  MANAGER,
  Permission.ManageEvents | Permission.ManageRoles,
  Permission.ManageMessages,
];

/** The people and places on Discord. */
export class Town {
  readonly people: Person[];
  readonly servers: Server[];
  readonly channels: Channel[] = [];
  readonly roles: Role[] = [];
  /** Manages both servers throughout. */
  readonly manager: Person;
  /** By person, the words that only they have typed or been called since they last deleted their data. */
  private readonly words = new Map<Person, string[]>();
  private marks = 0;

  constructor(
    readonly discord: StandIn,
    dice: Dice,
  ) {
    const locale = (): string => (dice.liking('languages') > 0.5 ? dice.any(LOCALES) : 'en-US');
    this.people = NAMES.map((name) => discord.addPerson({ name, locale: locale() }));
    for (const person of this.people) this.rename(person);
    this.manager = this.people[0] as Person;
    this.servers = ['Club', 'Office'].map((name) => discord.addServer({ name, locale: locale() }));
    for (const server of this.servers) {
      for (const [index, person] of this.people.entries()) server.setPermissions(person, POWERS[index] ?? 0n);
      this.equipBot(server);
      for (const name of ['Champion', 'Winner']) this.roles.push(server.addRole({ name, mentionable: true }));
      this.channels.push(server.addChannel({ name: `${server.name}-games` }));
    }
    const [club, games] = [this.servers[0] as Server, this.channels[0] as Channel];
    this.channels.push(
      club.addChannel({ name: 'news' }),
      club.addThread(games, { name: 'thread' }),
      club.addThread(games, { name: 'private-thread', isPrivate: true }),
      discord.addDirectChannel(this.manager),
      discord.addGroupChannel(this.people.slice(1, 6)),
    );
  }

  equipBot(server: Server): void {
    server.botRole.edit({ position: 5 });
    server.grantBot(Permission.ManageRoles | Permission.ReadMessageHistory);
  }

  /** A word that nothing else contains, so that it can be searched for once its person is deleted. */
  wordOf(person: Person, stem: string): string {
    const word = `${stem}${++this.marks}q`;
    this.words.set(person, [...(this.words.get(person) ?? []), word]);
    return word;
  }

  /** Gives them new names, and returns every word that was theirs. */
  rename(person: Person): string[] {
    const former = this.words.get(person) ?? [];
    this.words.delete(person);
    const stem = person.name.replace(/\d+q$/, '');
    Object.assign(person, { name: this.wordOf(person, stem), username: this.wordOf(person, 'user') });
    return former;
  }

  /** Each server's main channel. */
  get homes(): Channel[] {
    return this.channels.slice(0, this.servers.length);
  }

  get openChannels(): Channel[] {
    return this.channels.filter(({ deleted }) => !deleted);
  }
}

/** Whether the bot can post and edit there with its own token. */
export function isReachable(channel: Channel): boolean {
  const needed =
    Permission.ViewChannel | (channel.parent ? Permission.SendMessagesInThreads : Permission.SendMessages);
  const { server, deleted, locked, isOpenToBot } = channel;
  return (
    server !== null && !deleted && !locked && isOpenToBot && (channel.botPermissions & needed) === needed
  );
}
