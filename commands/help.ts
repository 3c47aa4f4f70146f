import { type Command, slashCommand } from '../src/discord/interactions/command.ts';
import { helpView } from '../src/discord/views/help.ts';

export const help: Command = {
  definition: slashCommand('command.help'),
  run: ({ reply, say }) => reply.whisper(helpView(say)),
};
