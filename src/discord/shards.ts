import { EventEmitter, once } from 'node:events';
import { type IShardingStrategy, SimpleShardingStrategy, WebSocketShardEvents } from '@discordjs/ws';
import { type Client, Events, GatewayOpcodes, Status } from 'discord.js';
import type { App } from '../app/app.ts';
import { SECOND } from '../app/process/clock.ts';

const TIME_TO_ANSWER = 3 * SECOND;

interface Heard {
  readonly at: number;
  /** By the timers that keep the connection alive. */
  readonly uptime: number;
}

/** Knows which of the gateway's shards are alive, and begins an outage for one that is not. */
export class Shards {
  private readonly heard = new Map<number, Heard>();
  private readonly sequences = new Map<number, number>();
  private readonly silent = new Set<number>();
  private readonly acks = new EventEmitter().setMaxListeners(0);
  private gateway: IShardingStrategy | null = null;

  /** Call it before logging in. */
  constructor(
    private readonly client: Client,
    private readonly app: App,
  ) {
    // The only public way to the connections, which discord.js otherwise keeps to itself.
    Object.assign(client.options.ws ?? {}, {
      buildStrategy: (manager) => {
        manager.on(WebSocketShardEvents.HeartbeatComplete, ({ shardId }) => {
          this.hear(shardId);
          this.acks.emit(String(shardId));
        });
        this.gateway = new SimpleShardingStrategy(manager);
        return this.gateway;
      },
    } satisfies Client['options']['ws']);
    client.on(Events.Raw, ({ s }: { s: number }, shard: number) => {
      this.sequences.set(shard, s);
      this.hear(shard);
    });
    client.on(Events.ShardReconnecting, (shard) => {
      const quiet = performance.now() - (this.heard.get(shard)?.uptime ?? performance.now());
      app.outages.begin(shard, app.clock.now() - Math.round(quiet));
    });
  }

  isUp(shard: number): boolean {
    return this.client.ws.shards.get(shard)?.status === Status.Ready && !this.silent.has(shard);
  }

  /**
   * Asks with a heartbeat, since discord.js takes up to two of its own to notice a dead connection.
   * Every press that was made before the answer has then arrived.
   */
  async answers(shard: number): Promise<boolean> {
    const isAnswering = this.isUp(shard) && (await this.ask(shard));
    if (!isAnswering) this.app.outages.begin(shard, this.heard.get(shard)?.at ?? this.app.clock.now());
    return isAnswering;
  }

  private async ask(shard: number): Promise<boolean> {
    try {
      await Promise.all([
        once(this.acks, String(shard), { signal: AbortSignal.timeout(TIME_TO_ANSWER) }),
        this.gateway?.send(shard, { op: GatewayOpcodes.Heartbeat, d: this.sequences.get(shard) ?? null }),
      ]);
      return true;
    } catch {
      this.app.log.warn({ shard }, 'The gateway does not answer.');
      this.silent.add(shard);
      return false;
    }
  }

  private hear(shard: number): void {
    this.heard.set(shard, { at: this.app.clock.now(), uptime: performance.now() });
    this.silent.delete(shard);
  }
}
