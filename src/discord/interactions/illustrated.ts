import { PermissionFlagsBits } from 'discord.js';
import type { Illustration, View } from '../views/view.ts';
import type { Call } from './call.ts';

/** The view, with its picture where the bot may attach one. */
export async function illustrated(
  { botPermissions, illustrator }: Call,
  view: View,
  illustration: Illustration | null,
): Promise<View> {
  const isWanted = illustration && botPermissions.has(PermissionFlagsBits.AttachFiles);
  return isWanted ? illustrator.illustrate(view, illustration) : view;
}
