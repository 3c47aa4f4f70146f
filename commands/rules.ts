import { SlashCommandBuilder } from '@discordjs/builders';
import { preferencesOf } from '../src/app/preferences.ts';
import { type Command, described } from '../src/discord/command.ts';
import { readRules, rulesOption, suggestRules } from '../src/discord/options/rules.ts';
import { rulesView } from '../src/discord/views/rules.ts';

export const rules: Command = {
  definition: described(new SlashCommandBuilder(), 'command.rules').addSubcommand((show) =>
    described(show, 'command.show').addStringOption(rulesOption),
  ),
  suggest: { rules: suggestRules },
  run: (call, options) =>
    call.reply.whisper(
      rulesView(readRules(call, options) ?? preferencesOf(call.app, call.actor.server).rules, call.say),
    ),
};
