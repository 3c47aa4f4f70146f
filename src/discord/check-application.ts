import { REST } from 'discord.js';
import { OperatorError } from '../operator-error.ts';
import type { Settings } from '../settings.ts';
import { readOwnership } from '../store/file/application.ts';
import { fetchApplication } from './application.ts';
import { loginFailure } from './client.ts';
import { LONG_WAIT, type OnLongWait, refuseLongWait } from './long-waits.ts';
import { serversOf } from './memberships.ts';

type Login = Pick<Settings, 'token' | 'apiUrl' | 'databasePath'>;

/**
 * Refuses a database that belongs to another application, to which every server in it would look as if it
 * had removed the bot. It writes nothing, so a refused database is not even upgraded. Gives the application's id.
 */
export async function checkOwner(
  { token, apiUrl, databasePath }: Login,
  onLongWait: OnLongWait = refuseLongWait,
): Promise<string> {
  const rest = new REST({
    ...(apiUrl && { api: apiUrl }),
    hashSweepInterval: 0,
    handlerSweepInterval: 0,
    rejectOnRateLimit(limit) {
      if (limit.retryAfter > LONG_WAIT) onLongWait(limit);
      return false;
    },
  });
  rest.setToken(token);
  const fail = (error: unknown): never => {
    throw loginFailure(error);
  };
  const { id } = await fetchApplication(rest).catch(fail);
  const { owner, servers, departed } = readOwnership(databasePath);
  const refusal = (reason: string): OperatorError =>
    new OperatorError(
      `${databasePath} ${reason}. Check DISCORD_TOKEN and DATABASE_PATH. To give the database to this application on purpose, run: throwdown adopt ${id}`,
    );
  if (owner && owner !== id)
    throw refusal(`belongs to application ${owner}, and the token is that of application ${id}`);
  if (owner || servers.length === 0) return id;

  // With no owner on record, it is taken to be this application's if the bot is in most of its servers.
  const present = await serversOf(rest).catch(fail);
  const found = servers.filter((server) => present.has(server)).length;
  if (found === 0 || 2 * found < servers.filter((server) => !departed.has(server)).length)
    throw refusal(
      `may belong to another application: this one is in ${found} of its ${servers.length} servers`,
    );
  return id;
}
