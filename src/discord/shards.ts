import { EventEmitter, once } from 'node:events';
import { type Client, Events, Status } from 'discord.js';
import type { App } from '../app/app.ts';
import { SECOND, within } from '../app/process/clock.ts';
import { startWithFirstShard, tapGateway } from './internals.ts';

const TIME_TO_ANSWER = 3 * SECOND;
/** Discord lets most bots connect one shard in this time. */
const TIME_TO_CONNECT = 5 * SECOND;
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
  /** Those whose connection has ever been lost. */
  private readonly failed = new Set<number>();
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
    startWithFirstShard(client);
    client.on(Events.ShardReconnecting, (shard) => {
      // discord.js says the same when the bot itself disconnects.
      if (this.isStopped) return;
      this.failed.add(shard);
      const quiet = performance.now() - (this.heard.get(shard)?.uptime ?? performance.now());
      app.outages.begin(shard, app.clock.now() - Math.round(quiet), CAUSE);
    });
  }

  /** Call it once the first is up. It gives the others a moment, so that one recovery can serve them all. */
  async gather(): Promise<void> {
    const { client, app } = this;
    const missing = (): number[] => [...client.ws.shards.keys()].filter((shard) => !this.isUp(shard));
    const tried = new Promise<void>((resolve) => {
      const look = (): unknown => missing().every((shard) => this.failed.has(shard)) && resolve();
      client.on(Events.ShardReady, look).on(Events.ShardReconnecting, look);
      look();
    });
    await within(app.clock, TIME_TO_CONNECT, tried);
    if (missing().length > 0)
      app.log.info(
        { shards: missing() },
        'Still waiting for these shards to connect. The others are served.',
      );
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
