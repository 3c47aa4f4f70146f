import { type Command, slashCommand } from '../src/discord/interactions/command.ts';
import { showDaily } from '../src/discord/interactions/screens.ts';

export const daily: Command = {
  definition: slashCommand('command.daily'),
  run: showDaily,
};
