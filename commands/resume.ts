import { SlashCommandBuilder } from '@discordjs/builders';
import { type Command, described } from '../src/discord/command.ts';
import { showResumed } from '../src/discord/show-resumed.ts';

export const resumeCommand: Command = {
  definition: described(new SlashCommandBuilder(), 'command.resume'),
  run: (call) => showResumed(call, null),
};
