import { Refusal } from '../src/app/refusal.ts';
import { preferencesOf } from '../src/app/settings/preferences.ts';
import { deleteRules } from '../src/app/settings/rule-sets.ts';
import { requireManager } from '../src/discord/interactions/access.ts';
import { type Command, described, slashCommand } from '../src/discord/interactions/command.ts';
import type { Input } from '../src/discord/interactions/input.ts';
import {
  readRules,
  ruleSetOption,
  rulesOption,
  suggestRules,
} from '../src/discord/interactions/options/rules.ts';
import { openRulesForm } from '../src/discord/interactions/rules-form.ts';
import { showRules } from '../src/discord/interactions/screens.ts';
import { plain } from '../src/discord/views/markdown.ts';
import { sentence } from '../src/discord/views/view.ts';
import type { OwnRules, RuleSet } from '../src/rules/rule-set.ts';
import { writeRules } from '../src/rules/write-rules.ts';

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
  run(input, options) {
    const chosen = readRules(input, options);
    const action = options.getSubcommand();
    if (action === 'create') return create(input, chosen);
    if (action === 'delete' && chosen) return remove(input, chosen);
    return showRules(input, chosen ?? preferencesOf(input.app, input.actor.server).rules);
  },
};

function create(input: Input, toEdit: RuleSet | null): Promise<void> {
  return openRulesForm(input, toEdit ? writeRules(requireOwn(toEdit)) : undefined);
}

async function remove(input: Input, chosen: RuleSet): Promise<void> {
  requireManager(input);
  const { title } = requireOwn(chosen).wording;
  await deleteRules(input.app, input.actor.server, chosen);
  await input.reply.whisper(sentence(input.say('rules.deleted', { title: plain(title) })));
}

function requireOwn({ wording, ...rest }: RuleSet): OwnRules {
  if (!wording) throw new Refusal('rules-built-in');
  return { ...rest, wording };
}
