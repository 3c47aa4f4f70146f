import type { RateLimitData } from 'discord.js';
import { type Clock, HOUR, MINUTE, SECOND } from '../app/process/clock.ts';
import type { Log } from '../log.ts';
import { OperatorError } from '../operator-error.ts';

/** Discord's ordinary limits are over sooner. */
export const LONG_WAIT = 15 * SECOND;

/** Hears of a long wait, which discord.js would sit out in silence. If it throws, so does the request. */
export type OnLongWait = (limit: RateLimitData) => void;

/** One line for each wait, however many requests meet it. */
export function logLongWaits(log: Log, clock: Clock): OnLongWait {
  let loggedEnd = -Infinity;
  return (limit) => {
    const end = clock.monotonic() + limit.retryAfter;
    if (Math.abs(end - loggedEnd) < LONG_WAIT) return;
    loggedEnd = end;
    const seconds = Math.round(limit.retryAfter / SECOND);
    log.warn({ route: limit.route, seconds }, `${explain(limit)} The bot goes on by itself afterwards.`);
  };
}

export function refuseLongWait(limit: RateLimitData): never {
  throw new OperatorError(explain(limit));
}

function explain({ retryAfter }: RateLimitData): string {
  const [unit, length] =
    retryAfter >= HOUR ? ['hour', HOUR] : retryAfter >= MINUTE ? ['minute', MINUTE] : ['second', SECOND];
  const format = { style: 'unit', unit, unitDisplay: 'long', maximumFractionDigits: 1 } as const;
  const wait = (retryAfter / length).toLocaleString('en', format);
  return `Discord has told the bot to wait ${wait} (status 429). The likely cause is other bots at the same IP address, as on a shared host, or else many restarts.`;
}
