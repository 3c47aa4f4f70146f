import { Refusal } from '../src/app/refusal.ts';
import { preferencesOf } from '../src/app/settings/preferences.ts';
import { deleteRules } from '../src/app/settings/rule-sets.ts';
import {
  type Command,
  described,
  requireManager,
  slashCommand,
} from '../src/discord/interactions/command.ts';
import type { Call } from '../src/discord/interactions/interaction.ts';
import {
  readRules,
  ruleSetOption,
  rulesOption,
  suggestRules,
} from '../src/discord/interactions/options/rules.ts';
import { openRulesForm } from '../src/discord/interactions/rules-form.ts';
import { showRules } from '../src/discord/interactions/show-rules.ts';
import { plain } from '../src/discord/views/plain.ts';
import { sentence } from '../src/discord/views/view.ts';
import { type OwnRules, writeRules } from '../src/rules/own-rules.ts';
import type { RuleSet } from '../src/rules/rule-set.ts';

export const rules: Command = {
  definition: slashCommand('command.rules')
    .addSubcommand((sub) => described(sub, 'command.show').addStringOption(rulesOption))
    .addSubcommand((sub) =>
      described(sub, 'command.create').addStringOption(ruleSetOption('option.rules-to-edit')),
    )
    .addSubcommand((sub) =>
      described(sub, 'command.delete').addStringOption(ruleSetOption('option.rules').setRequired(true)),
    ),
  suggest: { rules: suggestRules },
  run(call, options) {
    const chosen = readRules(call, options);
    const action = options.getSubcommand();
    if (action === 'create') return create(call, chosen);
    if (action === 'delete' && chosen) return remove(call, chosen);
    return showRules(call, chosen ?? preferencesOf(call.app, call.actor.server).rules);
  },
};

function create(call: Call, toEdit: RuleSet | null): Promise<void> {
  return openRulesForm(call, toEdit ? writeRules(requireOwn(toEdit)) : undefined);
}

async function remove(call: Call, chosen: RuleSet): Promise<void> {
  requireManager(call);
  const { title } = requireOwn(chosen).wording;
  await deleteRules(call.app, call.actor.server, chosen);
  await call.reply.whisper(sentence(call.say('rules.deleted', { title: plain(title) })));
}

function requireOwn({ wording, ...rest }: RuleSet): OwnRules {
  if (!wording) throw new Refusal('rules-built-in');
  return { ...rest, wording };
}
