import { SlashCommandBuilder } from '@discordjs/builders';
import { statsOf } from '../src/app/stats.ts';
import { nameOf } from '../src/discord/call.ts';
import { type Command, described } from '../src/discord/command.ts';
import { statsView } from '../src/discord/views/stats.ts';

export const stats: Command = {
  definition: described(new SlashCommandBuilder(), 'command.stats')
    .addUserOption((option) => described(option, 'option.user'))
    .addBooleanOption((option) => described(option, 'option.public')),
  run({ app, actor, reply, say, sayToAll }, options) {
    const user = options.getUser('user');
    const { userId, name } = user
      ? { userId: user.id, name: nameOf(user, options.getMember('user')) }
      : actor;
    const isPrivate = !options.getBoolean('public');
    const found = statsOf(app, actor.server, userId, isPrivate && userId === actor.userId);
    return reply.send(statsView(name, found, isPrivate ? say : sayToAll), isPrivate);
  },
};
