import { ContextMenuCommandBuilder } from '@discordjs/builders';
import { ApplicationCommandType } from 'discord.js';
import { named, type UserCommand } from '../src/discord/interactions/command.ts';
import { startGame } from '../src/discord/interactions/options/game.ts';

export const challenge: UserCommand = {
  definition: named(new ContextMenuCommandBuilder(), 'command.challenge').setType(
    ApplicationCommandType.User,
  ),
  runOn: (input, opponent) => startGame(input, { opponent }),
};
