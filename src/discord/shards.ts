import { EventEmitter, once } from 'node:events';
import { type Client, Events, Status } from 'discord.js';
import type { App } from '../app/app.ts';
import { SECOND } from '../app/process/clock.ts';
import { tapGateway } from './internals.ts';

const TIME_TO_ANSWER = 3 * SECOND;
const CAUSE = 'the gateway is not connected, or does not answer';

interface Heard {
  readonly at: number;
  /** By the timers that keep the connection alive. */
  readonly uptime: number;
}

/** Knows which of the gateway's shards are alive, and begins an outage for one that is not. */
export class Shards {
  private readonly heard = new Map<number, Heard>();
  private readonly silent = new Set<number>();
  private readonly acks = new EventEmitter().setMaxListeners(0);
  private readonly sendHeartbeat: (shard: number) => unknown;
  private isStopped = false;

  /** Call it before logging in. */
  constructor(
    private readonly client: Client,
    private readonly app: App,
  ) {
    this.sendHeartbeat = tapGateway(client, (shard, isAck) => {
      this.heard.set(shard, { at: app.clock.now(), uptime: performance.now() });
      this.silent.delete(shard);
      if (isAck) this.acks.emit(String(shard));
    });
    client.on(Events.ShardReconnecting, (shard) => {
      // discord.js says the same when the bot itself disconnects.
      if (this.isStopped) return;
      const quiet = performance.now() - (this.heard.get(shard)?.uptime ?? performance.now());
      app.outages.begin(shard, app.clock.now() - Math.round(quiet), CAUSE);
    });
  }

  stop(): void {
    this.isStopped = true;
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
    if (!isAnswering) this.app.outages.begin(shard, this.heard.get(shard)?.at ?? this.app.clock.now(), CAUSE);
    return isAnswering;
  }

  private async ask(shard: number): Promise<boolean> {
    try {
      await Promise.all([
        once(this.acks, String(shard), { signal: AbortSignal.timeout(TIME_TO_ANSWER) }),
        this.sendHeartbeat(shard),
      ]);
      return true;
    } catch {
      this.silent.add(shard);
      return false;
    }
  }
}
