import { SlashCommandBuilder } from '@discordjs/builders';
import { type Command, described } from '../src/discord/interactions/command.ts';
import { showResumed } from '../src/discord/interactions/show-resumed.ts';

export const resumeCommand: Command = {
  definition: described(new SlashCommandBuilder(), 'command.resume'),
  run: (call) => showResumed(call, null),
};
