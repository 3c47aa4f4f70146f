import { SlashCommandStringOption } from '@discordjs/builders';
import { Refusal } from '../../../app/refusal.ts';
import { rulesOnOffer } from '../../../app/settings/rule-sets.ts';
import { ENGLISH, LANGUAGES, type Say } from '../../../i18n/language.ts';
import { ruleWords } from '../../../i18n/rule-words.ts';
import { anyOf } from '../../../i18n/wording.ts';
import { BUILT_IN_RULES } from '../../../rules/built-in.ts';
import { foldTitle } from '../../../rules/fold.ts';
import type { RuleSet } from '../../../rules/rule-set.ts';
import { type Choice, type Describable, described, type Options } from '../command.ts';
import type { Input } from '../input.ts';

export function ruleSetOption(key: Describable): SlashCommandStringOption {
  return described(new SlashCommandStringOption(), key).setMaxLength(100).setAutocomplete(true);
}

export const rulesOption = ruleSetOption('option.rules');

/** Only a server's own sets can be edited or deleted. */
export function suggestRules(input: Input, typed: string, subcommand: string | null): Choice[] {
  return rulesOnOffer(input.app, input.actor.server)
    .filter((rules) => rules.wording || subcommand === null || subcommand === 'show')
    .filter((rules) => namesOf(rules, [input.say, ENGLISH]).some((name) => name.includes(foldTitle(typed))))
    .map((rules) => {
      const { title } = ruleWords(rules, input.say);
      // An own set goes by its title, which outlives a replacement.
      return { name: title, value: rules.wording ? title : rules.id };
    });
}

/** People can ignore the suggestions, so this reads any text: an id or a title. */
export function readRules(input: Input, options: Options): RuleSet | null {
  const typed = options.getString('rules');
  if (typed === null) return null;
  const onOffer = rulesOnOffer(input.app, input.actor.server);
  const found = onOffer.findLast((rules) => namesOf(rules, [input.say, ENGLISH]).includes(foldTitle(typed)));
  if (found) return found;
  const names = onOffer.map(({ id, wording }) => wording?.title ?? id);
  throw new Refusal('unknown-rules', { typed, choices: anyOf(names, input.say) });
}

export function isBuiltInName(title: string): boolean {
  return BUILT_IN_RULES.some((rules) => namesOf(rules, LANGUAGES).includes(foldTitle(title)));
}

function namesOf(rules: RuleSet, languages: readonly Say[]): string[] {
  const names = rules.wording
    ? [rules.wording.title]
    : [rules.id, ...languages.map((say) => ruleWords(rules, say).title)];
  return names.map(foldTitle);
}
