import { ChannelType, OverwriteType, PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import type { Server } from './world/server.ts';

// Roles and idle channels are written out when a payload needs them, so that thousands of servers take no room.

const OVERWRITES_PER_CHANNEL = 3;
const ALLOWED = String(Permission.ViewChannel | Permission.SendMessages | Permission.AddReactions);
const DENIED = String(Permission.MentionEveryone | Permission.CreatePublicThreads);

/** Nobody holds any role but the first, which is everyone's. */
export function rolePayloads(server: Server): object[] {
  return Array.from({ length: server.roles }, (_, position) => {
    const color = position === 0 ? 0 : (position * 0x3498db) % 0x1000000;
    return {
      id: roleId(server, position),
      name: position === 0 ? '@everyone' : `Members of rank ${position}`,
      permissions: String(server.everyonePermissions),
      position,
      color,
      colors: { primary_color: color, secondary_color: null, tertiary_color: null },
      hoist: false,
      icon: null,
      unicode_emoji: null,
      managed: false,
      mentionable: false,
      flags: 0,
    };
  });
}

export function idleChannelPayloads(server: Server): object[] {
  return Array.from({ length: server.idleChannels }, (_, index) => ({
    id: String(server.firstSceneryId + BigInt(server.roles - 1 + index)),
    type: ChannelType.GuildText,
    name: `conversation-${index}`,
    guild_id: server.id,
    parent_id: null,
  }));
}

/** What a server's list says of each channel beyond its name and kind. */
export function channelDetails(server: Server, position: number): object {
  const otherRoles = server.roles - 1;
  return {
    position,
    topic: `Channel ${position} of ${server.name}. Be kind, stay on the subject and read the pins first.`,
    nsfw: false,
    flags: 0,
    rate_limit_per_user: 0,
    last_message_id: null,
    permission_overwrites: Array.from(
      { length: Math.min(OVERWRITES_PER_CHANNEL, otherRoles) },
      (_, index) => ({
        id: roleId(server, 1 + ((position + index) % otherRoles)),
        type: OverwriteType.Role,
        allow: ALLOWED,
        deny: DENIED,
      }),
    ),
  };
}

function roleId(server: Server, position: number): string {
  return position === 0 ? server.id : String(server.firstSceneryId + BigInt(position - 1));
}
