import { type Command, described, slashCommand } from '../src/discord/interactions/command.ts';
import { readPerson } from '../src/discord/interactions/options/person.ts';
import { showStats } from '../src/discord/interactions/screens.ts';

export const stats: Command = {
  definition: slashCommand('command.stats')
    .addUserOption((option) => described(option, 'option.user'))
    .addBooleanOption((option) => described(option, 'option.public')),
  run: (input, options) =>
    showStats(input, readPerson(options, 'user') ?? input.actor, options.getBoolean('public') ?? false),
};
