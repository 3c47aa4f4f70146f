import { isDeepStrictEqual } from 'node:util';
import {
  type APIApplication,
  type APIApplicationCommand,
  ApplicationCommandType,
  InteractionContextType as Context,
  ApplicationIntegrationType as Install,
  RateLimitError,
  type REST,
  type RouteLike,
  Routes,
} from 'discord.js';
import type { App } from '../app/app.ts';
import { MINUTE } from '../app/process/clock.ts';
import { messageOf } from '../operator-error.ts';
import { fetchApplication, installTypesOf } from './application.ts';
import { failureOf } from './delivery/failures.ts';
import type { AnyCommand } from './interactions/command.ts';
import { serversOf } from './memberships.ts';

const GLOBAL = '';
/** With no record of where commands were put, this many servers are searched for leftovers. */
const SERVERS_SEARCHED = 10;

const CONTEXTS = [Context.Guild, Context.BotDM, Context.PrivateChannel];

/** What this bot sets on a command, an option or a choice. Discord adds more. */
const OWN_FIELDS = new Set(
  `type name name_localizations description description_localizations options choices value required
   autocomplete min_value max_value min_length max_length default_member_permissions`.split(/\s+/),
);
const GLOBAL_FIELDS = new Set([...OWN_FIELDS, 'integration_types', 'contexts', 'handler', 'nsfw']);

/** Leaves each command on Discord exactly once: globally, or in one server. */
async function registerCommands(
  rest: REST,
  { store, log }: App,
  commands: readonly AnyCommand[],
  server: string | undefined,
): Promise<void> {
  const scope = server ?? GLOBAL;
  const application = await fetchApplication(rest);
  const replace = async (where: string, wanted: readonly AnyCommand[]): Promise<void> => {
    const body = await changeFor(rest, application, wanted, where);
    if (!body) return;
    await rest.put(routeOf(application, where), { body });
    if (where !== scope) return;
    log.info({ server }, `Registered ${body.length} commands.`);
    if (!server && !installTypesOf(application).includes(Install.UserInstall))
      log.info('People cannot add the bot to their own accounts, since User Install is off in the portal.');
  };
  await replace(scope, commands);

  const previous = store.installation.get('commands-server');
  const suspects =
    previous === undefined ? [...(await serversOf(rest))].slice(0, SERVERS_SEARCHED) : [previous];
  for (const other of new Set([GLOBAL, ...suspects])) {
    if (other === scope) continue;
    await replace(other, []).catch((error: unknown) => {
      if (!isOutOfReach(error)) throw error;
    });
  }
  await store.write(() => store.installation.set('commands-server', scope));
}

/** The list that has to be sent, or null if Discord has it already. */
export async function changeFor(
  rest: REST,
  application: APIApplication,
  commands: readonly AnyCommand[],
  scope: string = GLOBAL,
): Promise<unknown[] | null> {
  const query = new URLSearchParams({ with_localizations: 'true' });
  const current = (await rest.get(routeOf(application, scope), { query })) as APIApplicationCommand[];
  const essenceOf = (command: object): unknown =>
    essence(command, scope === GLOBAL ? GLOBAL_FIELDS : OWN_FIELDS);
  const wanted = [
    ...bodiesOf(commands, scope === GLOBAL ? installTypesOf(application) : null),
    // Discord adds this one for an application with Activities, and refuses a list without it.
    ...current.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint),
  ].map(essenceOf);
  return isDeepStrictEqual(new Set(current.map(essenceOf)), new Set(wanted)) ? null : wanted;
}

/** Discord refuses a global command for a kind of install that the application does not offer. */
function bodiesOf(commands: readonly AnyCommand[], offered: readonly Install[] | null): object[] {
  const bodies = commands.map(({ definition }) => definition.toJSON());
  if (!offered) return bodies;
  return bodies.flatMap((body) => {
    const installs = offered.filter((type) => body.integration_types?.includes(type) ?? true);
    const contexts = (body.contexts ?? CONTEXTS).filter(
      (context) => context !== Context.PrivateChannel || installs.includes(Install.UserInstall),
    );
    return installs.length > 0 ? { ...body, integration_types: installs, contexts } : [];
  });
}

function routeOf({ id }: APIApplication, scope: string): RouteLike {
  return scope === GLOBAL ? Routes.applicationCommands(id) : Routes.applicationGuildCommands(id, scope);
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

export function isOutOfReach(error: unknown): boolean {
  return ['not-permitted', 'place-gone'].includes(failureOf(error));
}

/** A refusal does not stop the bot, whose earlier commands and buttons still work. Resolves after the first try. */
export function keepRegistered(
  rest: REST,
  app: App,
  commands: readonly AnyCommand[],
  server: string | undefined,
): Promise<void> {
  let lastProblem: string | null | undefined;
  let notBefore = -Infinity;
  return app.chores.repeat(server ? MINUTE : 10 * MINUTE, async () => {
    // A kick deletes a server's own commands, and a bot without intents hears neither of it nor of a new invite.
    if (!server && lastProblem === null) return;
    if (app.clock.monotonic() < notBefore) return;
    try {
      await registerCommands(rest, app, commands, server);
      lastProblem = null;
    } catch (error) {
      const problem = explain(error, server);
      // The client has logged the wait.
      if (error instanceof RateLimitError) notBefore = app.clock.monotonic() + error.retryAfter;
      else if (problem !== lastProblem) app.log.error(problem);
      lastProblem = problem;
    }
  });
}

function explain(error: unknown, server: string | undefined): string {
  return server && isOutOfReach(error)
    ? `The bot is not in server ${server}. Invite it, and its commands appear within a minute, or correct DISCORD_GUILD_ID.`
    : `Discord did not take the commands, so the registered ones stay until a later try: ${messageOf(error)}`;
}
