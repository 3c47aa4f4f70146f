import { SlashCommandBuilder } from '@discordjs/builders';
import { statsOf } from '../src/app/stats.ts';
import { type Command, described } from '../src/discord/command.ts';
import { readPerson } from '../src/discord/options/person.ts';
import { statsView } from '../src/discord/views/stats.ts';

export const stats: Command = {
  definition: described(new SlashCommandBuilder(), 'command.stats')
    .addUserOption((option) => described(option, 'option.user'))
    .addBooleanOption((option) => described(option, 'option.public')),
  run({ app, actor, reply, say, sayToAll }, options) {
    const { userId, name } = readPerson(options, 'user') ?? actor;
    const isPrivate = !options.getBoolean('public');
    const found = statsOf(app, actor, userId, isPrivate);
    return reply.send(
      statsView({ player: name, viewer: actor.name }, found, isPrivate ? say : sayToAll),
      isPrivate,
    );
  },
};
