import { PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import { memberPayload, userPayload } from '../payloads.ts';
import { Refusal } from '../refusal.ts';
import { taggedRolePayload } from '../server-payloads.ts';
import type { Person } from '../world/person.ts';
import type { Role } from '../world/role.ts';
import type { Server } from '../world/server.ts';
import type { World } from '../world/world.ts';
import type { Effect } from './request.ts';

/** What the bot can read of a server, and the roles that it can give there. */
export class ServerRoutes {
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  read(serverId: string, payload: (server: Server) => object): Effect {
    const server = this.#server(serverId);
    return () => payload(server);
  }

  role(serverId: string, roleId: string): Effect {
    const role = this.#role(this.#server(serverId), roleId);
    return () => taggedRolePayload(role);
  }

  member(serverId: string, userId: string): Effect {
    const server = this.#server(serverId);
    const person = this.#member(server, userId);
    return () => ({ ...memberPayload(person, server), user: userPayload(person) });
  }

  /** Only the role's rank matters, not the member's. Administrator does not lift the rule. */
  changeRole(change: 'give' | 'take', serverId: string, userId: string, roleId: string): Effect {
    const { application, botUser } = this.#world;
    const server = this.#server(serverId);
    if (!(server.permissionsOf(botUser) & Permission.ManageRoles)) {
      throw new Refusal('missingPermissions', 'Giving or taking a role needs Manage Roles');
    }
    if (server.requiresTwoFactor && !application.hasTwoFactor) throw new Refusal('twoFactorRequired');
    const role = this.#role(server, roleId);
    if (role.isEveryone) throw new Refusal('unknownRole', '@everyone is neither given nor taken');
    const person = this.#member(server, userId);
    if (role.managed) throw new Refusal('missingPermissions', `An integration manages ${role.name}`);
    if (!server.rolesOf(botUser).some((held) => held.isAbove(role))) {
      throw new Refusal('missingPermissions', `${role.name} is not below the bot's highest role`);
    }
    return () => role[change](person);
  }

  #server(id: string): Server {
    const server = this.#world.servers.get(id);
    if (!server?.botInstalled) throw new Refusal('unknownServer');
    return server;
  }

  #role(server: Server, id: string): Role {
    const role = server.role(id);
    if (!role) throw new Refusal('unknownRole');
    return role;
  }

  #member(server: Server, id: string): Person {
    const person = this.#world.people.get(id);
    if (!person || !server.hasMember(person)) throw new Refusal('unknownMember');
    return person;
  }
}
