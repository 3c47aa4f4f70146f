import { PermissionFlagsBits } from 'discord-api-types/v10';
import { draftAfter, type Write } from '../checks/messages.ts';
import { messagePayload } from '../payloads.ts';
import { Refusal } from '../refusal.ts';
import type { Channel } from '../world/channel.ts';
import type { Draft, Message } from '../world/message.ts';
import { INTERACTION_MENTIONS, mentionsIn } from '../world/pings.ts';
import type { World } from '../world/world.ts';
import type { Effect } from './request.ts';

export function requireWritable(channel: Channel, write: Write): void {
  if (channel.deleted) throw new Refusal('unknownChannel');
  if (write.uploads.length > 0 && !(channel.appPermissions & PermissionFlagsBits.AttachFiles)) {
    throw new Refusal('missingPermissions', 'Files need Attach Files');
  }
  if (write.body.embeds?.length && !(channel.appPermissions & PermissionFlagsBits.EmbedLinks)) {
    throw new Refusal('missingPermissions', 'Embeds need Embed Links');
  }
}

export function requireUnlocked(channel: Channel): void {
  if (channel.locked) throw new Refusal('lockedThread');
}

export function requireUnfiltered({ server }: Channel, draft: Draft): void {
  if (
    server?.blockedWords.some(
      (word) => JSON.stringify(draft.components).includes(word) || draft.content.includes(word),
    )
  )
    throw new Refusal('blockedByAutoMod');
}

export function requirePresent(message: Message | null | undefined): Message {
  if (!message || message.deleted) throw new Refusal('unknownMessage');
  return message;
}

/** The rules of an edit are the same by callback, by token and by channel route. */
export function prepareEdit(message: Message, write: Write, byDefault = INTERACTION_MENTIONS): () => Message {
  requireWritable(message.channel, write);
  requireUnlocked(message.channel);
  if (message.channel.archived) throw new Refusal('archivedThread');
  const draft = draftAfter(write, message.draft);
  if (!message.onlyFor) requireUnfiltered(message.channel, draft);
  const { content, components, allowed_mentions } = write.body;
  const keepsText = content === undefined && components === undefined;
  const mentioned = keepsText
    ? message.mentioned
    : mentionsIn(message.channel, draft, allowed_mentions ?? byDefault);
  return () => {
    message.edit(draft, mentioned);
    return message;
  };
}

export function prepareDeletion(message: Message): Effect {
  if (message.channel.archived) throw new Refusal('archivedThread');
  return () => message.delete();
}

export function answeringWith(world: World, produce: () => Message): Effect {
  return () => messagePayload(produce(), world.botUser);
}
