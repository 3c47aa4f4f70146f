import { SlashCommandStringOption } from '@discordjs/builders';
import { Refusal } from '../../app/refusal.ts';
import { ENGLISH } from '../../i18n/language.ts';
import { anyOf } from '../../i18n/lists.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import { BUILT_IN_RULES } from '../../rules/built-in.ts';
import { fold } from '../../rules/fold.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import type { Call } from '../call.ts';
import { type Choice, described, type Options } from '../command.ts';

export const rulesOption = described(new SlashCommandStringOption(), 'option.rules')
  .setMaxLength(100)
  .setAutocomplete(true);

export function suggestRules(call: Call, typed: string): Choice[] {
  return BUILT_IN_RULES.filter((rules) =>
    namesOf(rules, call).some((name) => name.includes(loosely(typed))),
  ).map((rules) => ({ name: ruleWords(rules, call.say).title, value: rules.id }));
}

/** Suggestions bind nobody, so this reads any text: an id or a title. */
export function readRules(call: Call, options: Options): RuleSet | null {
  const typed = options.getString('rules');
  if (typed === null) return null;
  const found = BUILT_IN_RULES.find((rules) => namesOf(rules, call).includes(loosely(typed)));
  if (found) return found;
  const ids = BUILT_IN_RULES.map(({ id }) => id);
  throw new Refusal('unknown-rules', { typed, choices: anyOf(ids, call.say) });
}

function namesOf(rules: RuleSet, { say }: Call): string[] {
  return [rules.id, ruleWords(rules, say).title, ruleWords(rules, ENGLISH).title].map(loosely);
}

function loosely(text: string): string {
  return fold(text).replace(/[\p{P}\s]/gu, '');
}
