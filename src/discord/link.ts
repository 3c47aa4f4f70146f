import { type Client, Events, Routes } from 'discord.js';
import { type Clock, MINUTE, SECOND } from '../app/clock.ts';

/** Callbacks skip every queue on our side, so one that takes this long means trouble on the way. */
const OVERDUE = 5 * SECOND;
const PROBE_TIMEOUT = 3 * SECOND;
const FIRST_PAUSE = 2 * SECOND;

/** Knows whether people can play at the moment, so that no clock runs out while they cannot. */
export class Link {
  /** When the outage began that has not been made up for yet. */
  downSince: number | null = null;
  private readonly shardsDown = new Set<number>();
  private readonly callbacks = new Set<{ readonly since: number }>();
  private pause = FIRST_PAUSE;
  private nextProbe = 0;

  constructor(
    private readonly client: Client,
    private readonly clock: Clock,
  ) {
    client.on(Events.ShardReconnecting, (shard) => {
      this.shardsDown.add(shard);
      this.reportOutage();
    });
    client.on(Events.ShardResume, (shard) => this.shardsDown.delete(shard));
    client.on(Events.ShardReady, (shard) => this.shardsDown.delete(shard));
  }

  reportOutage(since: number = this.clock.now()): void {
    this.downSince ??= since;
  }

  reportSuccess(): void {
    this.pause = FIRST_PAUSE;
  }

  /** Returns the function to call when the callback is over. */
  watchCallback(): () => void {
    const callback = { since: this.clock.now() };
    this.callbacks.add(callback);
    return () => this.callbacks.delete(callback);
  }

  /** Whether an outage is known, without asking Discord. */
  isDown(): boolean {
    if (this.isCallbackOverdue()) this.reportOutage();
    return this.downSince !== null;
  }

  /** Asks Discord, since an outage during which nobody clicked has left no other sign. */
  async isAnswering(): Promise<boolean> {
    const { api, version } = this.client.rest.options;
    // Not through discord.js, whose queues and retries would hide what this is meant to find.
    const isAnswering = await fetch(`${api}/v${version}${Routes.gateway()}`, {
      signal: AbortSignal.timeout(PROBE_TIMEOUT),
    })
      .then(async (response) => {
        await response.arrayBuffer();
        return response.status < 500 && response.status !== 429;
      })
      .catch(() => false);
    if (!isAnswering) this.reportOutage();
    return isAnswering;
  }

  /** Tries ever more rarely until a message gets through, so that a failing Discord is not flooded. */
  async hasRecovered(): Promise<boolean> {
    if (this.shardsDown.size > 0 || this.isCallbackOverdue() || this.clock.now() < this.nextProbe)
      return false;
    this.nextProbe = this.clock.now() + this.pause;
    this.pause = Math.min(this.pause * 2, MINUTE / 2);
    return this.isAnswering();
  }

  private isCallbackOverdue(): boolean {
    const [oldest] = this.callbacks;
    return oldest !== undefined && this.clock.now() - oldest.since > OVERDUE;
  }
}
