import { type Command, slashCommand } from '../src/discord/interactions/command.ts';
import { countOption, readCount } from '../src/discord/interactions/options/bounded.ts';
import { readGameOptions, startGame, withGameOptions } from '../src/discord/interactions/options/game.ts';
import { rulesOption, suggestRules } from '../src/discord/interactions/options/rules.ts';
import { MOST_ROUNDS } from '../src/match/match.ts';

const roundsOption = countOption('option.rounds', 1, MOST_ROUNDS);

export const play: Command = {
  definition: withGameOptions(
    slashCommand('command.play').addStringOption(rulesOption).addIntegerOption(roundsOption),
  ),
  suggest: { rules: suggestRules },
  run(input, options) {
    const count = readCount(options, roundsOption);
    return startGame(input, {
      ...readGameOptions(input, options),
      length: count === null ? null : { kind: 'rounds', count },
    });
  },
};
