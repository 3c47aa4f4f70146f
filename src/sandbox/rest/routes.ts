import { RESTJSONErrorCodes } from 'discord-api-types/v10';
import { checkAgainstOpenApi } from '../checks/openapi.ts';
import type { CommandRegistry } from '../command-registry.ts';
import type { Gateway } from '../gateway.ts';
import type { LiveInteractions } from '../interaction.ts';
import { applicationPayload, userPayload } from '../payloads.ts';
import { Refusal } from '../refusal.ts';
import { channelPayloads, rolePayloads, serverPayload } from '../server-payloads.ts';
import type { Server } from '../world/server.ts';
import type { World } from '../world/world.ts';
import { ChannelRoutes } from './channel-routes.ts';
import { InteractionRoutes } from './interaction-routes.ts';
import type { Effect, RestRequest } from './request.ts';
import { ServerList } from './server-list.ts';
import { ServerRoutes } from './server-routes.ts';

const NEEDS_NO_BOT_TOKEN = /^\/(interactions\/|webhooks\/|gateway$)/;
const BOT_USER_AGENT = /^DiscordBot \(\S+, \S+\)/;

type Handler = (request: RestRequest, ...parameters: string[]) => Effect;

interface Route {
  /** Spelt as in Discord's OpenAPI schema. */
  template: string;
  pattern: RegExp;
  handlers: Partial<Record<string, Handler>>;
}

export interface Backend {
  world: World;
  gateway: Gateway;
  registry: CommandRegistry;
  interactions: LiveInteractions;
  token: string;
  openApiPath: string | null;
}

export class Routes {
  readonly #backend: Backend;
  readonly #routes: Route[];

  constructor(backend: Backend) {
    this.#backend = backend;
    this.#routes = Object.entries(routeTable(backend)).map(([template, handlers]) => ({
      template,
      pattern: new RegExp(`^${template.replaceAll(/\{\w+}/g, '([^/]+)')}$`),
      handlers,
    }));
  }

  answer(request: RestRequest): unknown {
    const { token, openApiPath } = this.#backend;
    const { method, path, body } = request;
    if (!BOT_USER_AGENT.test(request.userAgent)) throw new Refusal('blockedClient');
    for (const { template, pattern, handlers } of this.#routes) {
      const [match, handler] = [pattern.exec(path), handlers[method]];
      if (!match || !handler) continue;
      if (!NEEDS_NO_BOT_TOKEN.test(path) && request.authorization !== `Bot ${token}`) {
        throw new Refusal('unauthorized');
      }
      const effect = handler(request, ...match.slice(1));
      if (openApiPath && body !== undefined && method !== 'DELETE') {
        checkAgainstOpenApi(openApiPath, method, template, body);
      }
      return effect();
    }
    throw new Refusal('notFound', 'This route is not modelled by the stand-in');
  }

  /** An injected "Unknown interaction" has to be true: the token is dead from then on. */
  noteInjectedFailure({ path }: RestRequest, code: number | undefined): void {
    const [, resource, , token = ''] = path.split('/');
    if (resource === 'interactions' && code === RESTJSONErrorCodes.UnknownInteraction) {
      this.#backend.interactions.find(token)?.giveUp();
    }
  }
}

function routeTable({ world, gateway, registry, interactions }: Backend): Record<string, Route['handlers']> {
  const byToken = new InteractionRoutes(world, interactions);
  const byChannel = new ChannelRoutes(world);
  const byServer = new ServerRoutes(world);
  const servers = new ServerList(world);
  const commands: Route['handlers'] = {
    GET: ({ query }, applicationId, serverId) => {
      const scope = commandScope(world, applicationId, serverId);
      return () => registry.list(scope, query.get('with_localizations') === 'true');
    },
    PUT: ({ body }, applicationId, serverId) =>
      registry.overwrite(commandScope(world, applicationId, serverId), body),
  };
  const application = (): object => applicationPayload(world);
  return {
    '/interactions/{interaction_id}/{interaction_token}/callback': {
      POST: (request, id, token) => byToken.callback(request, id, token),
    },
    '/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}': {
      GET: (_, id, token, messageId) => byToken.get(id, token, messageId),
      PATCH: (request, id, token, messageId) => byToken.patch(request, id, token, messageId),
      DELETE: (_, id, token, messageId) => byToken.delete(id, token, messageId),
    },
    '/webhooks/{webhook_id}/{webhook_token}': {
      POST: (request, id, token) => byToken.followUp(request, id, token),
    },
    '/channels/{channel_id}': { GET: (_, id) => byChannel.describe(id) },
    '/channels/{channel_id}/messages': {
      GET: ({ query }, id) => byChannel.list(query, id),
      POST: (request, id) => byChannel.post(request, id),
    },
    '/channels/{channel_id}/messages/{message_id}': {
      GET: (_, id, messageId) => byChannel.get(id, messageId),
      PATCH: (request, id, messageId) => byChannel.patch(request, id, messageId),
      DELETE: (_, id, messageId) => byChannel.delete(id, messageId),
    },
    '/channels/{channel_id}/thread-members/@me': { PUT: (_, id) => byChannel.joinThread(id) },
    '/guilds/{guild_id}': { GET: (_, id) => byServer.read(id, serverPayload) },
    '/guilds/{guild_id}/roles': { GET: (_, id) => byServer.read(id, rolePayloads) },
    '/guilds/{guild_id}/roles/{role_id}': { GET: (_, id, roleId) => byServer.role(id, roleId) },
    '/guilds/{guild_id}/channels': { GET: (_, id) => byServer.read(id, channelPayloads) },
    '/guilds/{guild_id}/members/{user_id}': { GET: (_, id, userId) => byServer.member(id, userId) },
    '/guilds/{guild_id}/members/{user_id}/roles/{role_id}': {
      PUT: (_, id, userId, roleId) => byServer.changeRole('give', id, userId, roleId),
      DELETE: (_, id, userId, roleId) => byServer.changeRole('take', id, userId, roleId),
    },
    '/applications/{application_id}/commands': commands,
    '/applications/{application_id}/guilds/{guild_id}/commands': commands,
    '/applications/@me': { GET: () => application },
    '/oauth2/applications/@me': { GET: () => application },
    '/gateway': { GET: () => () => ({ url: gateway.url }) },
    '/gateway/bot': { GET: () => () => gateway.describe() },
    '/users/@me': { GET: () => () => userPayload(world.botUser) },
    '/users/@me/guilds': { GET: (request) => () => servers.page(request.query) },
  };
}

function commandScope(world: World, applicationId: string, serverId: string | undefined): Server | null {
  if (applicationId !== world.botUser.id) throw new Refusal('missingAccess', 'That is another application');
  if (serverId === undefined) return null;
  const server = world.servers.get(serverId);
  if (!server?.commandsInstalled)
    throw new Refusal('missingAccess', 'That server has not added the application');
  return server;
}
