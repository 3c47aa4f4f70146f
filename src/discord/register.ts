import { isDeepStrictEqual } from 'node:util';
import {
  ApplicationIntegrationType,
  type Client,
  DiscordAPIError,
  InteractionContextType,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import type { Log } from '../log.ts';
import { OperatorError } from '../operator-error.ts';
import type { Store } from '../store/store.ts';
import { failureOf } from './delivery/failures.ts';
import type { AnyCommand } from './interactions/command.ts';
import { serversOf } from './memberships.ts';

const GLOBAL = '';
/** With no record of where commands were put, this many servers are searched for leftovers. */
const SERVERS_SEARCHED = 10;

const EVERYWHERE = {
  integration_types: [ApplicationIntegrationType.GuildInstall, ApplicationIntegrationType.UserInstall],
  contexts: [
    InteractionContextType.Guild,
    InteractionContextType.BotDM,
    InteractionContextType.PrivateChannel,
  ],
};

/** What this bot sets on a command, an option or a choice. Discord adds more. */
const OWN_FIELDS = new Set(
  `type name name_localizations description description_localizations options choices value required
   autocomplete min_value max_value min_length max_length default_member_permissions`.split(/\s+/),
);

/** Leaves each command on Discord exactly once: globally, or in one server. */
export async function registerCommands(
  client: Client<true>,
  store: Store,
  commands: readonly AnyCommand[],
  server: string | undefined,
  log: Log,
): Promise<void> {
  const scope = server ?? GLOBAL;
  const wanted = commands.map(({ definition }) => {
    const body = definition.toJSON();
    return server
      ? { ...body, integration_types: undefined, contexts: undefined }
      : {
          ...body,
          integration_types: body.integration_types ?? EVERYWHERE.integration_types,
          contexts: body.contexts ?? EVERYWHERE.contexts,
        };
  });
  try {
    if (await replace(client, scope, wanted)) log.info({ server }, `Registered ${wanted.length} commands.`);
  } catch (error) {
    if (
      error instanceof DiscordAPIError &&
      error.code === RESTJSONErrorCodes.MaximumDailyApplicationCommandCreatesReached
    ) {
      return log.warn('Discord allows no more new commands today; the registered ones stay.');
    }
    if (!server || !isOutOfReach(error)) throw error;
    throw new OperatorError(`The bot is not in server ${server}. Invite it, or correct DISCORD_GUILD_ID.`);
  }

  const previous = store.installation.get('commands-server');
  const suspects =
    previous === undefined ? [...(await serversOf(client.rest))].slice(0, SERVERS_SEARCHED) : [previous];
  for (const other of new Set([GLOBAL, ...suspects])) {
    if (other === scope) continue;
    await replace(client, other, []).catch((error: unknown) => {
      if (!isOutOfReach(error)) throw error;
    });
  }
  await store.write(() => store.installation.set('commands-server', scope));
}

async function replace(
  { rest, application }: Client<true>,
  scope: string,
  wanted: object[],
): Promise<boolean> {
  const route =
    scope === GLOBAL
      ? Routes.applicationCommands(application.id)
      : Routes.applicationGuildCommands(application.id, scope);
  const current = (await rest.get(route, {
    query: new URLSearchParams({ with_localizations: 'true' }),
  })) as object[];
  const fields = scope === GLOBAL ? new Set([...OWN_FIELDS, ...Object.keys(EVERYWHERE)]) : OWN_FIELDS;
  const essences = (list: object[]): Set<unknown> => new Set(list.map((command) => essence(command, fields)));
  if (isDeepStrictEqual(essences(current), essences(wanted))) return false;
  await rest.put(route, { body: wanted });
  return true;
}

/** Drops what Discord adds, and the defaults that it leaves out or fills in. */
function essence(value: unknown, fields: Set<string>): unknown {
  if (Array.isArray(value)) return value.map((item) => essence(item, fields));
  if (typeof value !== 'object' || value === null) return value;
  const isSet = (field: unknown): boolean =>
    typeof field === 'object' ? Object.keys(field ?? {}).length > 0 : field === 0 || Boolean(field);
  return Object.fromEntries(
    Object.entries(value)
      .filter(([name, field]) => fields.has(name) && isSet(field))
      .map(([name, field]) => [name, name.endsWith('_localizations') ? field : essence(field, fields)]),
  );
}

function isOutOfReach(error: unknown): boolean {
  return ['not-permitted', 'place-gone'].includes(failureOf(error));
}
