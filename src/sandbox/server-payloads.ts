import { OverwriteType, PermissionFlagsBits } from 'discord-api-types/v10';
import { channelPayload, LONG_AGO } from './payloads.ts';
import { rolePayload } from './role-payload.ts';
import { channelDetails, idleChannelPayloads, idleOverwritePayloads, idleRolePayloads } from './scenery.ts';
import type { Channel } from './world/channel.ts';
import type { Role } from './world/role.ts';
import type { Server } from './world/server.ts';

export function taggedRolePayload(role: Role): object {
  const bot = role.managed ? role.holders.find((holder) => holder.bot) : undefined;
  return { ...rolePayload(role), tags: bot && { bot_id: bot.id } };
}

/** Oldest first, since Discord does not promise them in order of rank. */
export function rolePayloads(server: Server): object[] {
  return [...Array.from(server.roles, taggedRolePayload), ...idleRolePayloads(server)];
}

/** Without the overwrites, which an interaction leaves out. */
export function describedChannelPayload(channel: Channel): object {
  const { server, parent } = channel;
  if (!server || parent) return channelPayload(channel);
  return { ...channelPayload(channel), ...channelDetails(server, listedChannels(server).indexOf(channel)) };
}

export function wholeChannelPayload(channel: Channel): object {
  const { server, parent } = channel;
  if (!server || parent) return channelPayload(channel);
  const own = Array.from(channel.overwrites, ([target, { allow, deny }]) => ({
    id: target.id,
    type: 'position' in target ? OverwriteType.Role : OverwriteType.Member,
    allow: String(allow),
    deny: String(deny),
  }));
  const idle = idleOverwritePayloads(server, listedChannels(server).indexOf(channel));
  return { ...describedChannelPayload(channel), permission_overwrites: [...own, ...idle] };
}

/** Without those that the bot cannot view. */
export function channelPayloads(server: Server): object[] {
  const listed = listedChannels(server);
  const visible = listed.filter(({ botPermissions }) => botPermissions & PermissionFlagsBits.ViewChannel);
  return [...visible.map(wholeChannelPayload), ...idleChannelPayloads(server, listed.length)];
}

export function serverPayload(server: Server): object {
  return {
    id: server.id,
    name: server.name,
    owner_id: server.owner.id,
    preferred_locale: server.locale,
    features: [],
    mfa_level: Number(server.requiresTwoFactor),
    roles: rolePayloads(server),
  };
}

/** The body of GUILD_CREATE. */
export function serverEvent(server: Server): object {
  return {
    ...serverPayload(server),
    unavailable: false,
    joined_at: LONG_AGO,
    channels: channelPayloads(server),
    threads: [...server.channels].filter(({ parent, archived }) => parent && !archived).map(channelPayload),
  };
}

function listedChannels(server: Server): Channel[] {
  return [...server.channels].filter(({ parent }) => !parent);
}
