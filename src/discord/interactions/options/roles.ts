import { PermissionFlagsBits as Permission } from 'discord.js';
import type { Prize } from '../../../app/prizes/roles.ts';
import { Refusal } from '../../../app/refusal.ts';
import type { Options } from '../command.ts';
import { type Input, promptly } from '../input.ts';

/** Through the bot, nobody pings a role that they could not ping themselves. */
export function readPing({ actor, permissions, botPermissions }: Input, options: Options): string | null {
  const role = options.getRole('ping');
  if (!role) return null;
  const { id, name, mentionable } = role;
  if (id === actor.server) throw new Refusal('ping-everyone');
  if (!mentionable && !permissions?.has(Permission.MentionEveryone))
    throw new Refusal('ping-not-yours', { name });
  if (!mentionable && !botPermissions.has(Permission.MentionEveryone))
    throw new Refusal('ping-not-mentionable', { name });
  return id;
}

/** Through the bot, nobody gives a role that they could not give themselves. */
export async function readPrize(input: Input, options: Options, option: string): Promise<Prize | null> {
  const { app, actor, permissions, memberRoles } = input;
  const named = options.getRole(option);
  if (!named) return null;
  const { id, name, managed } = named;
  if (managed || id === actor.server) throw new Refusal('role-not-givable', { name });
  if (!permissions?.has(Permission.ManageRoles)) throw new Refusal('role-not-yours', { name });
  if (!app.limits.roleLookUps.allows(actor.server)) throw new Refusal('too-fast');
  const roles = await promptly(
    input,
    input.roles.read(actor.server).catch(() => undefined),
  );
  const role = roles?.find(id);
  if (!roles || !role) throw new Refusal('roles-unread');
  if (roles.hindranceTo({ userId: actor.userId, roles: memberRoles }, role))
    throw new Refusal('role-not-yours', { name });
  const power = roles.moderatingPermissionOf(role);
  if (power)
    throw new Refusal('role-moderates', {
      name,
      permission: power.replace('Guild', 'Server').replace(/\B[A-Z]/g, ' $&'),
    });
  // Only trying to give it can show that this one is mended.
  const needsTwoFactor = app.store.notices.troubleWith(actor.server, id) === 'role-needs-two-factor';
  const trouble = roles.hindranceToBot(role) ?? (needsTwoFactor ? 'role-needs-two-factor' : null);
  return { role: id, trouble, isUnchecked: !roles.seesEveryChannel };
}
