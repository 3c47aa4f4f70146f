import { write } from '../../app/app.ts';
import { noteChannelDeleted, standingChannels } from '../../app/settings/channels.ts';
import type { Input } from './input.ts';

/** Discord does not tell the bot when a channel or a role goes, so it asks about those that a server relies on. */
export async function lookForDeletions({ app, actor: { server }, sender, roles }: Input): Promise<void> {
  if (!app.limits.roleLookUps.allows(server)) return;
  const lookAt = async (channel: string): Promise<void> => {
    if ((await sender.readChannel(channel)).failure === 'place-gone')
      await write(app, (app) => noteChannelDeleted(app, server, channel));
  };
  await Promise.all([roles.checkNow(server), ...standingChannels(app, server).map(lookAt)]);
}
