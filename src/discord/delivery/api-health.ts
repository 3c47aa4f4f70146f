import { type Client, DefaultUserAgent, RESTEvents, Routes } from 'discord.js';
import type { App } from '../../app/app.ts';
import { MINUTE, SECOND } from '../../app/process/clock.ts';
import type { Failure } from './failures.ts';

const MISSES_THAT_MEAN_OUTAGE = 3;
const TIME_TO_ANSWER = 3 * SECOND;

/** Finds out whether Discord's API is working, and checks the bot's clock against its answers. */
export class ApiHealth {
  private readonly missedInARow = new Map<number, number>();
  private hasFailed = false;
  private loggedError = 0;

  /** Call it before logging in, whose first request then sets the clock. */
  constructor(
    private readonly client: Client,
    private readonly app: App,
  ) {
    client.rest.once(RESTEvents.Response, (_, { headers }) => this.checkClock(headers.get('date')));
  }

  /** One failure may be that message's own trouble, so it only makes the next sweep ask Discord. */
  noteRequest(failure: Failure | null): void {
    this.hasFailed ||= failure === 'outage';
  }

  /** A run of answers that come too late means that the presses of a shard do not reach the bot in time. */
  noteCallback(server: string, failure: Failure | null): void {
    const isMissed = failure === 'outage' || failure === 'too-late';
    if (!isMissed && this.missedInARow.size === 0) return;
    const { outages, clock } = this.app;
    const [shard = 0] = outages.shardsOf(server);
    const missed = isMissed ? (this.missedInARow.get(shard) ?? 0) + 1 : 0;
    if (missed > 0) this.missedInARow.set(shard, missed);
    else this.missedInARow.delete(shard);
    if (missed >= MISSES_THAT_MEAN_OUTAGE) outages.begin(shard, clock.now());
  }

  /** Whether anything has gone wrong since it was last asked. */
  takeSuspicion(): boolean {
    const isSuspect = this.hasFailed || this.app.clock.needsCheck();
    this.hasFailed = false;
    return isSuspect;
  }

  /** Asks Discord, since an outage during which nobody clicked has left no other sign. */
  async answers(): Promise<boolean> {
    const { clock, outages } = this.app;
    const { api, version } = this.client.rest.options;
    const askedAt = clock.monotonic();
    // Not through discord.js, whose queues and retries would hide what this is meant to find.
    const isAnswering = await fetch(`${api}/v${version}${Routes.gateway()}`, {
      headers: { 'user-agent': DefaultUserAgent },
      signal: AbortSignal.timeout(TIME_TO_ANSWER),
    })
      .then(async (response) => {
        await response.arrayBuffer();
        if (clock.monotonic() - askedAt <= TIME_TO_ANSWER) this.checkClock(response.headers.get('date'));
        return response.ok;
      })
      .catch(() => false);
    if (!isAnswering) outages.begin(null, clock.now());
    return isAnswering;
  }

  private checkClock(date: string | null): void {
    const { clock, outages, log } = this.app;
    const [discordTime, before] = [Date.parse(date ?? ''), clock.now()];
    if (Number.isNaN(discordTime)) return;
    const isFirst = clock.agreedTime() === null;
    const { movedBy, machineError } = clock.check(discordTime);
    // Time went by that the process did not see, as when its machine sleeps.
    if (movedBy !== 0 && !isFirst) outages.begin(null, Math.min(before, before + movedBy));
    if (Math.abs(machineError - this.loggedError) < MINUTE) return;
    this.loggedError = machineError;
    const secondsAhead = Math.round(machineError / SECOND);
    if (machineError === 0) log.info("This machine's clock agrees with Discord's again.");
    else log.warn({ secondsAhead }, "This machine's clock is wrong. Throwdown goes by Discord's.");
  }
}
