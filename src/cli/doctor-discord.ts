import {
  type APIApplication,
  ApplicationIntegrationType as Install,
  OAuth2Scopes,
} from 'discord-api-types/v10';
import { COMMANDS } from '../../commands/index.ts';
import { MINUTE, SECOND } from '../app/process/clock.ts';
import { fetchApplication, installTypesOf, inviteLink } from '../discord/application.ts';
import { checkOwner } from '../discord/check-application.ts';
import { createClient, loginFailure } from '../discord/client.ts';
import { PROBE_ROUTES, probe } from '../discord/probe.ts';
import { changeFor, isOutOfReach } from '../discord/register.ts';
import { schemaVersion } from '../store/file/database.ts';
import { type Examination, type Finding, note, ok, problem } from './examination.ts';

const UNAUTHORIZED = 401;

/** Each is null where its own check has failed. */
interface Known {
  readonly login: { readonly token: string; readonly apiUrl?: string } | null;
  readonly scope: { readonly guildId?: string } | null;
  readonly database: string | null;
  explain(error: unknown): string;
}

/** It needs no token, since the API's own "unauthorized" is dated too. `learn` is told Discord's time. */
export async function checkClock(
  apiUrl: string | undefined,
  learn: (time: number) => void,
): Promise<Finding> {
  const { rest } = createClient(apiUrl);
  let failure = '';
  for (const route of PROBE_ROUTES) {
    const { status, outcome, time } = await probe(rest, route, null);
    if (status === UNAUTHORIZED) return compareClocks(time, learn);
    failure = outcome;
  }
  return problem(`Discord's API is failing (${failure}). Check the network and DISCORD_API_URL.`);
}

function compareClocks(time: number | null, learn: (time: number) => void): Finding {
  if (time === null) return problem('The answer is from a cache or has no Date header. Check your proxy.');
  learn(time);
  const ahead = Date.now() - time;
  if (Math.abs(ahead) < MINUTE) return ok("It is within a minute of Discord's.");
  const error = `${Math.round(Math.abs(ahead) / SECOND)} seconds ${ahead > 0 ? 'ahead of' : 'behind'}`;
  return problem(`It is ${error} Discord's. Turn on this machine's time synchronisation.`);
}

/** The token, and what is set in the developer portal. It only reads, and stays off the gateway. */
export async function checkApplication(
  examination: Examination,
  { login, scope, database, explain }: Known,
): Promise<void> {
  const { rest } = createClient(login?.apiUrl);
  let application: APIApplication | undefined;
  await examination.check(
    'Token',
    login !== null &&
      (async () => {
        try {
          application = await fetchApplication(rest.setToken(login.token)).catch((error: unknown) => {
            throw loginFailure(error);
          });
          if (database) await checkOwner({ ...login, databasePath: database });
          return ok(`It is that of ${application.name} (${application.id}).`);
        } catch (error) {
          return problem(explain(error));
        }
      }),
  );
  const found = application;
  for (const [name, look] of Object.entries({
    Endpoint: checkEndpoint,
    'Install types': checkInstalls,
    Scopes: checkScopes,
  }))
    await examination.check(name, found !== undefined && (() => look(found)));
  await examination.check(
    'Commands',
    found !== undefined &&
      scope !== null &&
      (async () => {
        const { guildId } = scope;
        try {
          if (!(await changeFor(rest, found, COMMANDS, guildId))) return ok("Discord has this version's.");
        } catch (error) {
          if (!guildId || !isOutOfReach(error)) throw error;
          return problem(
            `The bot is not in server ${guildId}. Correct DISCORD_GUILD_ID, or invite it: ${inviteLink(found.id)}`,
          );
        }
        return database && schemaVersion(database) === 0
          ? note('The first start will register them.')
          : problem(
              "Discord does not have this version's. Restart the bot, whose log says if Discord refuses them.",
            );
      }),
  );
}

function checkEndpoint({ interactions_endpoint_url: url }: APIApplication): Finding {
  return url
    ? problem(
        "Discord sends commands to a web address, and not to the bot. Empty Interactions Endpoint URL on the portal's General Information page.",
      )
    : ok('No Interactions Endpoint URL is set.');
}

function checkInstalls(application: APIApplication): Finding {
  const types = installTypesOf(application);
  if (!types.includes(Install.GuildInstall))
    return problem("Servers cannot add the bot. Tick Guild Install on the portal's Installation page.");
  return types.includes(Install.UserInstall)
    ? ok('Servers and people can add the bot.')
    : note(
        "Only servers can add the bot. For people too, tick User Install on the portal's Installation page.",
      );
}

function checkScopes(application: APIApplication): Finding {
  const { scopes } =
    application.integration_types_config?.[Install.GuildInstall]?.oauth2_install_params ??
    application.install_params ??
    {};
  if (!scopes) return note(`The portal gives no install link. Use this one: ${inviteLink(application.id)}`);
  return scopes.includes(OAuth2Scopes.Bot)
    ? ok("The portal's install link adds the bot.")
    : problem(
        "The portal's install link adds only commands, so tournaments cannot run. Add the scope bot under Guild Install on its Installation page.",
      );
}
