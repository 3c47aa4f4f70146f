import { SlashCommandBuilder } from '@discordjs/builders';
import { type Command, described } from '../src/discord/interactions/command.ts';
import { helpView } from '../src/discord/views/help.ts';

export const help: Command = {
  definition: described(new SlashCommandBuilder(), 'command.help'),
  run: ({ reply, say }) => reply.whisper(helpView(say)),
};
