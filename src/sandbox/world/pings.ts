import { MessageFlags } from 'discord-api-types/v10';
import { type Draft, textOf } from './message.ts';
import type { Person } from './person.ts';

export interface AllowedMentions {
  parse?: string[] | null;
  users?: string[] | null;
  roles?: string[] | null;
}

export const INTERACTION_MENTIONS: AllowedMentions = { parse: ['users'] };
export const CHANNEL_MENTIONS: AllowedMentions = { parse: ['users', 'roles', 'everyone'] };

/** Who is notified of a new message: user and role ids, or 'everyone'. */
export function pingsOf(draft: Draft, allowed: AllowedMentions, onlyFor: Person | null): string[] {
  if (draft.flags & MessageFlags.SuppressNotifications) return [];
  const pinged = new Set<string>();
  for (const [, sigil, id] of textOf(draft).matchAll(/<@([!&]?)(\d+)>|@everyone|@here/g)) {
    const kind = sigil === '&' ? 'roles' : 'users';
    if (id === undefined) {
      if (allowed.parse?.includes('everyone')) pinged.add('everyone');
    } else if (allowed.parse?.includes(kind) || allowed[kind]?.includes(id)) {
      pinged.add(id);
    }
  }
  return [...pinged].filter((id) => onlyFor === null || id === onlyFor.id);
}
