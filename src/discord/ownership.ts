import { type Client, Routes } from 'discord.js';
import type { App } from '../app/app.ts';
import { OperatorError } from '../operator-error.ts';
import { loginFailure } from './client.ts';

const SERVERS_PER_PAGE = 200;

/**
 * Refuses a database that belongs to another application, to which every server in it would look as if it
 * had removed the bot. It asks before logging in, so that nothing is heard or written until then.
 */
export async function claimDatabase({ rest }: Client, token: string, { store }: App): Promise<void> {
  rest.setToken(token.replace(/^Bot\s+/i, ''));
  const { id } = await ask<{ id: string }>(rest, Routes.currentApplication());
  const owner = store.installation.get('application');
  if (owner === id) return;
  const refusal = (reason: string): OperatorError =>
    new OperatorError(
      `${store.path} ${reason}. Check DISCORD_TOKEN and DATABASE_PATH. To give the database to this application on purpose, run: throwdown adopt ${id}`,
    );
  if (owner) throw refusal(`belongs to application ${owner}, and the token is that of application ${id}`);

  // With no owner on record, the servers tell.
  const known = store.departures.knownServers();
  if (known.length > 0) {
    const present = await serversOf(rest);
    const departed = new Set(store.departures.departed());
    const found = known.filter((server) => present.has(server)).length;
    if (found === 0 || 2 * found < known.filter((server) => !departed.has(server)).length)
      throw refusal(
        `may belong to another application: this one is in ${found} of its ${known.length} servers`,
      );
  }
  await store.write(() => store.installation.set('application', id));
}

async function serversOf(rest: Client['rest']): Promise<Set<string>> {
  const servers: string[] = [];
  for (let isFull = true; isFull; ) {
    const query = new URLSearchParams({ after: servers.at(-1) ?? '0', limit: String(SERVERS_PER_PAGE) });
    const page = await ask<{ id: string }[]>(rest, Routes.userGuilds(), query);
    servers.push(...page.map(({ id }) => id));
    isFull = page.length === SERVERS_PER_PAGE;
  }
  return new Set(servers);
}

async function ask<T>(rest: Client['rest'], route: `/${string}`, query?: URLSearchParams): Promise<T> {
  try {
    return (await rest.get(route, { query })) as T;
  } catch (error) {
    throw loginFailure(error);
  }
}
