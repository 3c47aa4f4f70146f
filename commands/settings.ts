import { SlashCommandBuilder } from '@discordjs/builders';
import { changePreferences } from '../src/app/preferences.ts';
import { type Command, described, forManagers, requireManager } from '../src/discord/command.ts';
import { readCount } from '../src/discord/options/bounded.ts';
import { secondsOption } from '../src/discord/options/game.ts';
import { readRules, rulesOption, suggestRules } from '../src/discord/options/rules.ts';
import { preferencesView } from '../src/discord/views/referee.ts';

export const settings: Command = {
  definition: forManagers(described(new SlashCommandBuilder(), 'command.settings'))
    .addStringOption(rulesOption)
    .addIntegerOption(secondsOption)
    .addBooleanOption((option) => described(option, 'option.private-solo')),
  suggest: { rules: suggestRules },
  async run(call, options) {
    requireManager(call);
    const preferences = await changePreferences(call.app, call.actor.server, {
      rules: readRules(call, options),
      seconds: readCount(options, secondsOption),
      isSoloPrivate: options.getBoolean('private-solo'),
    });
    return call.reply.whisper(preferencesView(preferences, call.say));
  },
};
