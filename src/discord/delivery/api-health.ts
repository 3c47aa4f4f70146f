import { type Client, RESTEvents, type ResponseLike } from 'discord.js';
import type { App } from '../../app/app.ts';
import { MINUTE, SECOND } from '../../app/process/clock.ts';
import { PROBE_ROUTES, PROBE_TIMEOUT, type Probed, probe, timeOf } from '../probe.ts';
import type { Failure } from './failures.ts';

const MISSES_THAT_MEAN_OUTAGE = 3;
/** A ban may be lifted early, and in a quiet hour nothing else would find that out. */
const LONGEST_REST = 10 * MINUTE;
const [OK, TOO_MANY_REQUESTS] = [200, 429];

/** Finds out whether Discord's API is working, and checks the bot's clock against its answers. */
export class ApiHealth {
  private readonly missedInARow = new Map<number, number>();
  /** Until when a 429 keeps each route from being asked. The one that failed last comes last. */
  private readonly restsUntil = new Map(PROBE_ROUTES.map((route) => [route, -Infinity]));
  private workedAt = -Infinity;
  private isDown = false;
  private hasFailed = false;
  private loggedError = 0;

  /** Call it before logging in, whose first request that succeeds then sets the clock. */
  constructor(
    private readonly client: Client,
    private readonly app: App,
  ) {
    const setClock = (_: unknown, { ok, headers }: ResponseLike): void => {
      if (!ok) return;
      client.rest.off(RESTEvents.Response, setClock);
      this.checkClock(timeOf(headers));
    };
    client.rest.on(RESTEvents.Response, setClock);
  }

  /** One failure may be that message's own trouble, so it only makes the next sweep ask Discord. */
  noteRequest(failure: Failure | null): void {
    if (failure === null) this.workedAt = this.app.clock.monotonic();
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
    if (missed >= MISSES_THAT_MEAN_OUTAGE)
      outages.begin(shard, clock.now(), 'answers do not reach Discord in time');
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
    const problem = await this.findProblem();
    this.isDown = problem !== null;
    if (problem) outages.begin(null, clock.now(), `Discord's API is failing (${problem})`);
    return !this.isDown;
  }

  /** A 429 may be that route's own, so the next is asked. If none is left, the bot's other requests decide. */
  private async findProblem(): Promise<string | null> {
    const { clock } = this.app;
    const routes = [...this.restsUntil].filter(([, until]) => until <= clock.monotonic());
    for (const [route] of this.isDown ? routes.slice(0, 1) : routes) {
      const { status, outcome } = await this.ask(route);
      if (status !== TOO_MANY_REQUESTS) return status === OK ? null : outcome;
    }
    return clock.monotonic() - this.workedAt <= PROBE_TIMEOUT ? null : `status ${TOO_MANY_REQUESTS}`;
  }

  private async ask(route: string): Promise<Probed> {
    const { clock } = this.app;
    const askedAt = clock.monotonic();
    const answer = await probe(this.client.rest, route, this.client.token);
    if (answer.status !== OK) {
      this.restsUntil.delete(route);
      const rest = answer.status === TOO_MANY_REQUESTS ? Math.min(answer.retryAfter, LONGEST_REST) : 0;
      this.restsUntil.set(route, clock.monotonic() + rest);
    } else if (clock.monotonic() - askedAt <= PROBE_TIMEOUT) this.checkClock(answer.time);
    return answer;
  }

  private checkClock(discordTime: number | null): void {
    if (discordTime === null) return;
    const { clock, outages, log } = this.app;
    const before = clock.now();
    const isFirst = clock.agreedTime() === null;
    const { movedBy, machineError } = clock.check(discordTime);
    // Time went by that the process did not see, as when its machine sleeps.
    if (movedBy !== 0 && !isFirst)
      outages.begin(null, Math.min(before, before + movedBy), "the bot's clock had to be set");
    if (Math.abs(machineError - this.loggedError) < MINUTE) return;
    this.loggedError = machineError;
    const secondsAhead = Math.round(machineError / SECOND);
    if (machineError === 0) log.info("This machine's clock agrees with Discord's again.");
    else log.warn({ secondsAhead }, "This machine's clock is wrong. Throwdown goes by Discord's.");
  }
}
