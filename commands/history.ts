import { type Command, slashCommand } from '../src/discord/interactions/command.ts';
import { showHistory } from '../src/discord/interactions/screens.ts';

export const history: Command = {
  definition: slashCommand('command.history'),
  run: showHistory,
};
