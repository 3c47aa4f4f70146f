import {
  type IShardingStrategy,
  SimpleShardingStrategy,
  type WebSocketManager,
  type WebSocketShardDestroyOptions,
  WebSocketShardEvents,
} from '@discordjs/ws';
import {
  type ChannelType,
  type Client,
  Events,
  GatewayDispatchEvents,
  type GatewayInteractionCreateDispatchData,
  GatewayOpcodes,
  type GatewayReadyDispatchData,
  type RateLimitData,
} from 'discord.js';

// All that relies on what discord.js does without promising it. test/discord/internals.test.ts fails if any of it moves.

/** discord.js would make an empty object of some kilobytes for each server that is listed, and has no setting for that. */
export function keepNoServers(client: Client): void {
  client.ws.on(GatewayDispatchEvents.Ready, ({ guilds }: GatewayReadyDispatchData) => guilds.splice(0));
}

/**
 * Gives the type of the channel of the interaction that is being emitted, which discord.js drops unless it has
 * the channel cached. The raw event comes just before its own.
 */
export function watchChannelTypes(client: Client): () => ChannelType | undefined {
  let type: ChannelType | undefined;
  client.ws.on(
    GatewayDispatchEvents.InteractionCreate,
    ({ channel }: GatewayInteractionCreateDispatchData) => {
      type = channel?.type;
    },
  );
  return () => type;
}

/** Lets the bot start and stop while one of its shards cannot connect. */
class IndependentShards extends SimpleShardingStrategy {
  /** Logging in begins with a `destroy` of no shards. */
  private hasConnected = false;

  constructor(private readonly owner: WebSocketManager) {
    super(owner);
  }

  /** Once one is up, a failure of another is no reason to close them all. It tries again by itself. */
  override async connect(): Promise<void> {
    this.hasConnected = true;
    const first = new Promise((resolve) => this.owner.once(WebSocketShardEvents.Ready, resolve));
    await Promise.race([first, super.connect()]);
  }

  /** A shard that is connecting would start again, and never report its end. It first asks for its session. */
  override destroy(options?: Omit<WebSocketShardDestroyOptions, 'recover'>): Promise<void> {
    const destroyed = super.destroy(options);
    const never = (): Promise<never> => new Promise(() => {});
    if (this.hasConnected)
      Object.assign(this.owner.options, { retrieveSessionInfo: never, updateSessionInfo: never });
    return destroyed;
  }
}

/** Reaches the connections, which discord.js keeps to itself. Call it before logging in. Gives what sends a heartbeat. */
export function tapGateway(
  client: Client,
  hear: (shard: number, isHeartbeatAck: boolean) => void,
): (shard: number) => unknown {
  const sequences = new Map<number, number>();
  let gateway: IShardingStrategy | undefined;
  Object.assign(client.options.ws ?? {}, {
    buildStrategy: (manager) => {
      manager.on(WebSocketShardEvents.HeartbeatComplete, ({ shardId }) => hear(shardId, true));
      gateway = new IndependentShards(manager);
      return gateway;
    },
  } satisfies Client['options']['ws']);
  client.on(Events.Raw, ({ s }: { s: number }, shard: number) => {
    sequences.set(shard, s);
    hear(shard, false);
  });
  return (shard) => gateway?.send(shard, { op: GatewayOpcodes.Heartbeat, d: sequences.get(shard) ?? null });
}

/** discord.js holds back every event until the last shard is ready. With this, it is ready with the first. */
export function startWithFirstShard(client: Client): void {
  const manager = client.ws as unknown as { triggerClientReady(): void };
  client.once(Events.ShardReady, () => manager.triggerClientReady());
}

/** Error 30046 comes as a 429 that no header has announced, and discord.js does not pass its code on. */
export function isRationedEdit({ method, route, sublimitTimeout }: RateLimitData): boolean {
  return method === 'PATCH' && route.startsWith('/channels/') && sublimitTimeout > 0;
}
