import { PermissionFlagsBits } from 'discord.js';
import type { Call } from './call.ts';
import type { Illustration, View } from './views/view.ts';

/** Answers with the view, and with its picture where the bot may attach one. */
export async function sendIllustrated(
  { botPermissions, illustrator, reply }: Call,
  view: View,
  illustration: Illustration | null,
  isPrivate: boolean,
): Promise<void> {
  const isWanted = illustration && botPermissions.has(PermissionFlagsBits.AttachFiles);
  await reply.send(isWanted ? await illustrator.illustrate(view, illustration) : view, isPrivate);
}
