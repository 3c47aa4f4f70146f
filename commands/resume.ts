import { type Command, slashCommand } from '../src/discord/interactions/command.ts';
import { showResumed } from '../src/discord/interactions/show-resumed.ts';

export const resumeCommand: Command = {
  definition: slashCommand('command.resume'),
  run: (input) => showResumed(input, null),
};
