import { type Client, Events, Routes } from 'discord.js';
import type { CheckedClock } from '../../app/checked-clock.ts';
import { MINUTE, SECOND } from '../../app/clock.ts';
import type { Log } from '../../log.ts';
import type { Failure } from './failures.ts';

/** Callbacks skip every queue on our side, so one that takes this long means trouble on the way. */
const OVERDUE = 5 * SECOND;
const MISSES_THAT_MEAN_OUTAGE = 3;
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
  private hasFailed = false;
  private missedInARow = 0;
  private loggedError = 0;

  constructor(
    private readonly client: Client,
    private readonly clock: CheckedClock,
    private readonly log: Log,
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

  get isDown(): boolean {
    return this.downSince !== null;
  }

  /** One failure may be that message's own trouble, so it only makes the next sweep ask Discord. */
  reportRequest(failure: Failure | null): void {
    if (failure === null) this.pause = FIRST_PAUSE;
    if (failure === 'outage') this.hasFailed = true;
  }

  /** Returns the function to call with the callback's result. */
  watchCallback(): (failure: Failure | null) => void {
    const callback = { since: this.clock.now() };
    this.callbacks.add(callback);
    return (failure) => {
      this.callbacks.delete(callback);
      this.missedInARow = failure === 'outage' || failure === 'too-late' ? this.missedInARow + 1 : 0;
      if (this.missedInARow >= MISSES_THAT_MEAN_OUTAGE) this.reportOutage();
    };
  }

  /** Whether anything has gone wrong since it was last asked. */
  takeSuspicion(): boolean {
    const isSuspect = this.hasFailed || this.isCallbackOverdue() || this.clock.needsCheck();
    this.hasFailed = false;
    return isSuspect;
  }

  /** Asks Discord, since an outage during which nobody clicked has left no other sign. */
  async isAnswering(): Promise<boolean> {
    const { api, version } = this.client.rest.options;
    const askedAt = this.clock.monotonic();
    // Not through discord.js, whose queues and retries would hide what this is meant to find.
    const isAnswering = await fetch(`${api}/v${version}${Routes.gateway()}`, {
      signal: AbortSignal.timeout(PROBE_TIMEOUT),
    })
      .then(async (response) => {
        await response.arrayBuffer();
        if (this.clock.monotonic() - askedAt <= PROBE_TIMEOUT)
          this.checkClock(Date.parse(response.headers.get('date') ?? ''));
        return response.status < 500 && response.status !== 429;
      })
      .catch(() => false);
    if (!isAnswering) this.reportOutage();
    return isAnswering;
  }

  /** Tries ever more rarely until a message gets through, so that a failing Discord is not flooded. */
  async hasRecovered(): Promise<boolean> {
    if (this.shardsDown.size > 0 || this.clock.now() < this.nextProbe) return false;
    this.nextProbe = this.clock.now() + this.pause;
    this.pause = Math.min(this.pause * 2, MINUTE / 2);
    return this.isAnswering();
  }

  private checkClock(discordTime: number): void {
    if (Number.isNaN(discordTime)) return;
    const before = this.clock.now();
    const { movedBy, machineError } = this.clock.check(discordTime);
    // Time went by that the process did not see, as when its machine sleeps.
    if (movedBy !== 0) this.reportOutage(Math.min(before, before + movedBy));
    if (Math.abs(machineError - this.loggedError) < MINUTE) return;
    this.loggedError = machineError;
    const secondsAhead = Math.round(machineError / SECOND);
    if (machineError === 0) this.log.info("This machine's clock agrees with Discord's again.");
    else this.log.warn({ secondsAhead }, "This machine's clock is wrong. Throwdown goes by Discord's.");
  }

  private isCallbackOverdue(): boolean {
    const [oldest] = this.callbacks;
    return oldest !== undefined && this.clock.now() - oldest.since > OVERDUE;
  }
}
