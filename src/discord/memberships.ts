import {
  type Client,
  Events,
  GatewayDispatchEvents,
  type GatewayReadyDispatchData,
  ShardClientUtil,
} from 'discord.js';
import type { App } from '../app/app.ts';

/** Notes when the bot is removed from a server, which starts the count to deleting that server's data. */
export class Memberships {
  private readonly departed: Set<string>;

  constructor(
    client: Client,
    private readonly app: App,
  ) {
    this.departed = new Set(app.store.departures.departed());
    // In an outage, discord.js emits GuildUnavailable instead.
    client.on(Events.GuildDelete, ({ id }) => this.leave(id));
    client.on(Events.GuildCreate, ({ id }) => this.see(id));
    client.ws.on(GatewayDispatchEvents.Ready, (data: GatewayReadyDispatchData) => this.compare(data));
  }

  /** A server that is in use has not removed the bot, even if it added only its commands. */
  see(server: string): void {
    if (this.departed.delete(server)) this.write(() => this.app.store.departures.remove(server));
  }

  private leave(server: string): void {
    if (this.departed.has(server)) return;
    this.departed.add(server);
    this.app.log.info({ server }, 'The bot is no longer in this server. Its data goes in 30 days.');
    this.write(() => this.app.store.departures.add(server, this.app.clock.now()));
  }

  /** A removal while the bot was offline sends no event. The list names unavailable servers too. */
  private compare({ guilds, shard: [shard, shards] = [0, 1] }: GatewayReadyDispatchData): void {
    const present = new Set(guilds.map(({ id }) => id));
    for (const server of present) this.see(server);
    for (const server of this.app.store.departures.knownServers()) {
      if (ShardClientUtil.shardIdForGuildId(server, shards) === shard && !present.has(server))
        this.leave(server);
    }
  }

  private write(change: () => void): void {
    this.app.tasks.start(() => this.app.store.write(change));
  }
}
