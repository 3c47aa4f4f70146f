import { PermissionFlagsBits } from 'discord.js';
import type { Illustration, View } from '../views/view.ts';
import type { Input } from './input.ts';

/** Call it after answering with the view. The picture follows where the bot may attach one. */
export async function addPicture(input: Input, view: View, illustration: Illustration | null): Promise<void> {
  const { botPermissions, illustrator, reply, sender } = input;
  if (illustration && reply.isThrough && botPermissions.has(PermissionFlagsBits.AttachFiles))
    await illustrator.follow(view, illustration, (whole) => sender.editByToken(reply.token, whole));
}
