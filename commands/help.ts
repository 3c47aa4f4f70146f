import { type Command, described, slashCommand } from '../src/discord/interactions/command.ts';
import { sendPublicly } from '../src/discord/interactions/screens.ts';
import { helpView } from '../src/discord/views/help.ts';

export const help: Command = {
  definition: slashCommand('command.help').addBooleanOption((option) =>
    described(option, 'option.public-panel'),
  ),
  run: (input, options) =>
    options.getBoolean('public') ? sendPublicly(input, helpView) : input.reply.whisper(helpView(input.say)),
};
