import { type IShardingStrategy, SimpleShardingStrategy, WebSocketShardEvents } from '@discordjs/ws';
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
      gateway = new SimpleShardingStrategy(manager);
      return gateway;
    },
  } satisfies Client['options']['ws']);
  client.on(Events.Raw, ({ s }: { s: number }, shard: number) => {
    sequences.set(shard, s);
    hear(shard, false);
  });
  return (shard) => gateway?.send(shard, { op: GatewayOpcodes.Heartbeat, d: sequences.get(shard) ?? null });
}

/** Error 30046 comes as a 429 that no header has announced, and discord.js does not pass its code on. */
export function isRationedEdit({ method, route, sublimitTimeout }: RateLimitData): boolean {
  return method === 'PATCH' && route.startsWith('/channels/') && sublimitTimeout > 0;
}
