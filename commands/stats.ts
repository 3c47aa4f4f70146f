import { SlashCommandBuilder } from '@discordjs/builders';
import { statsOf } from '../src/app/stats.ts';
import { type Command, described } from '../src/discord/command.ts';
import { readPerson } from '../src/discord/options/person.ts';
import { sendIllustrated } from '../src/discord/send-illustrated.ts';
import { statsIllustration } from '../src/discord/views/pictures/stats.ts';
import { statsView } from '../src/discord/views/stats.ts';

export const stats: Command = {
  definition: described(new SlashCommandBuilder(), 'command.stats')
    .addUserOption((option) => described(option, 'option.user'))
    .addBooleanOption((option) => described(option, 'option.public')),
  run(call, options) {
    const { app, actor } = call;
    const { userId, name } = readPerson(options, 'user') ?? actor;
    const isPrivate = !options.getBoolean('public');
    const say = isPrivate ? call.say : call.sayToAll;
    const found = statsOf(app, actor, userId, isPrivate);
    const view = statsView({ player: name, viewer: actor.name }, found, say);
    return sendIllustrated(call, view, statsIllustration(name, found, say), isPrivate);
  },
};
