import { once } from 'node:events';
import {
  Client,
  DefaultRestOptions,
  DiscordAPIError,
  Events,
  GatewayCloseCodes,
  Options,
  type RateLimitData,
  SnowflakeUtil,
} from 'discord.js';
import { type Clock, SECOND, systemClock } from '../app/process/clock.ts';
import { messageOf, OperatorError } from '../operator-error.ts';
import { isRationedEdit, keepNoServers } from './internals.ts';
import { LONG_WAIT, type OnLongWait, refuseLongWait } from './long-waits.ts';

const ONLY_THE_BOT = {
  maxSize: 0,
  keepOverLimit: ({ id, client }: { id: string; client: Client }) => id === client.user?.id,
};

const TOKEN_REJECTED =
  'Discord rejected DISCORD_TOKEN. Copy a new one from the Bot page of the developer portal (Reset Token).';

const TIME_TO_ANSWER = 3 * SECOND;

export function createClient(
  apiUrl: string | undefined,
  clock: Clock = systemClock,
  onLongWait: OnLongWait = refuseLongWait,
): Client {
  const client = new Client({
    // Interactions need none, and with Guilds every server's channels and roles would be kept in memory.
    intents: [],
    shards: 'auto',
    // Everything that a click needs comes with it, so only what discord.js cannot do without is kept.
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: ONLY_THE_BOT,
    }),
    rest: {
      ...(apiUrl && { api: apiUrl }),
      // The probe of Discord's health takes one of each second's requests, and does not pass through here.
      globalRequestsPerSecond: DefaultRestOptions.globalRequestsPerSecond - 1,
      // Each edit by token leaves a queue behind, by default for an hour.
      handlerSweepInterval: 10_000,
      rejectOnRateLimit: (limit) =>
        wouldHoldUpLane(limit) ||
        wouldAnswerTooLate(limit, clock.now()) ||
        wouldHoldUpChore(limit, onLongWait),
    },
  });
  keepNoServers(client);
  return client;
}

/** discord.js repeats a request for as long as it gets 429, and Discord bans a host that collects too many. */
function wouldAnswerTooLate({ url, retryAfter }: RateLimitData, now: number): boolean {
  const [, interaction] = /\/interactions\/(\d+)\//.exec(url) ?? [];
  if (!interaction) return false;
  return now + retryAfter > SnowflakeUtil.timestampFrom(interaction) + TIME_TO_ANSWER;
}

/** A message's own retries do better than a long wait, in which it would keep its channel's place in the queue. */
function wouldHoldUpLane(limit: RateLimitData): boolean {
  return (
    isRationedEdit(limit) || (/^\/(channels|webhooks)\//.test(limit.route) && limit.retryAfter > LONG_WAIT)
  );
}

/** The chores that register commands and list servers come round again, and a start or a stop waits for them. */
function wouldHoldUpChore(limit: RateLimitData, onLongWait: OnLongWait): boolean {
  if (limit.retryAfter <= LONG_WAIT) return false;
  onLongWait(limit);
  return /^\/(applications|users)\//.test(limit.route);
}

export async function logIn(client: Client, token: string): Promise<Client<true>> {
  try {
    const [[ready]] = await Promise.all([once(client, Events.ClientReady), client.login(token)]);
    return ready;
  } catch (error) {
    throw loginFailure(error);
  }
}

export function loginFailure(error: unknown): OperatorError {
  if (error instanceof OperatorError) return error;
  const isRejected = error instanceof DiscordAPIError && error.status === 401;
  return new OperatorError(isRejected ? TOKEN_REJECTED : `Cannot log in to Discord: ${messageOf(error)}.`);
}

/** Resolves when a shard is closed for good. discord.js then stays "ready", and never reconnects. */
export function fatalClose(client: Client): Promise<OperatorError> {
  return new Promise((resolve) => {
    client.once(Events.ShardDisconnect, ({ code }) => {
      const advice = code === GatewayCloseCodes.AuthenticationFailed ? ` ${TOKEN_REJECTED}` : '';
      resolve(
        new OperatorError(
          `Discord closed the connection for good: ${code} ${GatewayCloseCodes[code]}.${advice}`,
        ),
      );
    });
  });
}
