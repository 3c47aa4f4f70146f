import { SlashCommandBuilder } from '@discordjs/builders';
import { resume } from '../src/app/play.ts';
import { type Command, described } from '../src/discord/command.ts';

export const resumeCommand: Command = {
  definition: described(new SlashCommandBuilder(), 'command.resume'),
  run: (call) => call.boards.copy(call, resume(call.app, call.actor)),
};
