import { RESTJSONErrorCodes as Code, DiscordAPIError, type REST, Routes } from 'discord.js';
import type { App } from '../app/app.ts';
import { purgeServer, serversToPurge } from '../app/jobs/purge.ts';
import { HOUR } from '../app/process/clock.ts';

const SERVERS_PER_PAGE = 200;

export type Presence = 'member' | 'left' | 'no-bot' | 'unknown';

const ABSENCES: Readonly<Record<number, Presence>> = {
  [Code.UnknownMember]: 'left',
  [Code.UnknownUser]: 'left',
  [Code.UnknownGuild]: 'no-bot',
  [Code.MissingAccess]: 'no-bot',
};

/**
 * Notes when the bot is removed from a server, which starts the count to deleting that server's data.
 * It asks once an hour: Discord tells only a bot that also takes in every server's channels and roles.
 */
export class Memberships {
  /** As of the last time of asking. */
  count = 0;
  private readonly departed: Set<string>;

  constructor(
    private readonly rest: REST,
    private readonly app: App,
  ) {
    this.departed = new Set(app.store.departures.departed());
  }

  start(): void {
    void this.app.chores.repeat(HOUR, () => this.compare());
  }

  /** A server that is in use has not removed the bot, even if it added only its commands. */
  see(server: string): void {
    const { tasks, store } = this.app;
    if (this.departed.delete(server)) tasks.start(() => store.write(() => store.departures.remove(server)));
  }

  /** Asks Discord whether someone is in a server, which takes no privileged intent. */
  find(server: string, userId: string): Promise<Presence> {
    return this.rest.get(Routes.guildMember(server, userId)).then(() => 'member', presenceFrom);
  }

  private async compare(): Promise<void> {
    const { store, clock, log } = this.app;
    // Listed first, so that a server which adds the bot meanwhile is not missed.
    const known = store.departures.knownServers();
    const present = await serversOf(this.rest).catch(
      (err) => void log.warn({ err }, 'The list of servers could not be read.'),
    );
    if (!present) return;
    this.count = present.size;
    const left = known.filter((server) => !present.has(server) && !this.departed.has(server));
    const back = [...this.departed].filter((server) => present.has(server));
    await store.write(() => {
      for (const server of left) store.departures.add(server, clock.now());
      for (const server of back) store.departures.remove(server);
    });
    for (const server of back) this.departed.delete(server);
    for (const server of left) {
      this.departed.add(server);
      log.info({ server }, 'The bot is no longer in this server. Its data goes in 30 days.');
    }
    for (const server of store.departures.begun()) await purgeServer(this.app, server);
    for (const server of serversToPurge(this.app)) {
      // A list may leave a server out, so Discord is asked about this very one.
      const presence = await this.rest.get(Routes.guild(server)).then(() => 'member', presenceFrom);
      if (presence === 'no-bot') await purgeServer(this.app, server);
      else if (presence === 'member') this.see(server);
    }
  }
}

/** What a failed request about a member says of them. */
export function presenceFrom(error: unknown): Presence {
  return (error instanceof DiscordAPIError && ABSENCES[Number(error.code)]) || 'unknown';
}

/** Only an empty page is sure to be the last. */
export async function serversOf(rest: REST): Promise<Set<string>> {
  const servers: string[] = [];
  for (;;) {
    const query = new URLSearchParams({ after: servers.at(-1) ?? '0', limit: String(SERVERS_PER_PAGE) });
    const page = (await rest.get(Routes.userGuilds(), { query })) as { id: string }[];
    if (page.length === 0) return new Set(servers);
    servers.push(...page.map(({ id }) => id));
  }
}
