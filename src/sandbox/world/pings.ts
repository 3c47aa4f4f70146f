import { MessageFlags, PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import type { Channel } from './channel.ts';
import { type Draft, type MessageOrigin, textOf } from './message.ts';
import type { Person } from './person.ts';

export interface AllowedMentions {
  parse?: string[] | null;
  users?: string[] | null;
  roles?: string[] | null;
}

export const INTERACTION_MENTIONS: AllowedMentions = { parse: ['users'] };
export const CHANNEL_MENTIONS: AllowedMentions = { parse: ['users', 'roles', 'everyone'] };

/** The mentions that count: user and role ids, or 'everyone'. */
export function mentionsIn(channel: Channel, draft: Draft, allowed: AllowedMentions): string[] {
  const mayMentionAll = (): boolean => (channel.appPermissions & Permission.MentionEveryone) !== 0n;
  const mentions = new Set<string>();
  for (const [, sigil, id] of textOf(draft).matchAll(/<@([!&]?)(\d+)>|@everyone|@here/g)) {
    const kind = sigil === '&' ? 'roles' : 'users';
    if (id === undefined) {
      if (allowed.parse?.includes('everyone') && mayMentionAll()) mentions.add('everyone');
    } else if (allowed.parse?.includes(kind) || allowed[kind]?.includes(id)) {
      const role = channel.server?.role(id);
      const isOpenRole = role && !role.isEveryone && (role.mentionable || mayMentionAll());
      if (kind === 'users' ? !role : isOpenRole) mentions.add(id);
    }
  }
  return [...mentions];
}

/** Whom a new message notifies. A silent or private one still highlights the rest. */
export function pingsOf(
  channel: Channel,
  draft: Draft,
  allowed: AllowedMentions,
  onlyFor: Person | null,
): Pick<MessageOrigin, 'pinged' | 'mentioned'> {
  const mentioned = mentionsIn(channel, draft, allowed);
  const notified = draft.flags & MessageFlags.SuppressNotifications ? [] : mentioned;
  return { pinged: notified.filter((id) => onlyFor === null || id === onlyFor.id), mentioned };
}
