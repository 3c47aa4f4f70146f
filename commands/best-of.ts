import { type Command, slashCommand } from '../src/discord/interactions/command.ts';
import { countOption, readCount } from '../src/discord/interactions/options/bounded.ts';
import { readGameOptions, startGame, withGameOptions } from '../src/discord/interactions/options/game.ts';
import { rulesOption, suggestRules } from '../src/discord/interactions/options/rules.ts';
import { LONGEST_BEST_OF } from '../src/match/match.ts';

const lengthOption = countOption('option.n', 1, LONGEST_BEST_OF).setRequired(true);

export const bestOf: Command = {
  definition: withGameOptions(
    slashCommand('command.best-of').addIntegerOption(lengthOption).addStringOption(rulesOption),
  ),
  suggest: { rules: suggestRules },
  run(input, options) {
    const count = readCount(options, lengthOption) ?? 1;
    return startGame(input, { ...readGameOptions(input, options), length: { kind: 'best-of', count } });
  },
};
