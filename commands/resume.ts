import { type Command, slashCommand } from '../src/discord/interactions/command.ts';
import { showResumed } from '../src/discord/interactions/screens.ts';

export const resumeCommand: Command = {
  definition: slashCommand('command.resume'),
  run: (input) => showResumed(input, null),
};
