import type { RuleSet, ThrowId } from '../rules/rule-set.ts';
import type { MessageKey, Say } from './language.ts';

/** A rule set's title, names and sayings, as plain text. */
export interface RuleWords {
  readonly title: string;
  /** As it stands inside a sentence. */
  name(id: ThrowId): string;
  /** As it stands alone. */
  label(id: ThrowId): string;
  saying(winner: ThrowId, loser: ThrowId): string;
}

export function ruleWords(rules: RuleSet, say: Say): RuleWords {
  // These keys come from data, so a test checks them instead of the compiler.
  const lookUp = (key: string): string => say(key as MessageKey);
  const name = (id: ThrowId): string => lookUp(`throw.${id}`);
  return {
    title: lookUp(`title.${rules.id}`),
    name,
    label: (id) => name(id).replace(/^./u, (first) => first.toLocaleUpperCase(say.language)),
    saying: (winner, loser) => lookUp(`saying.${winner}.${loser}`),
  };
}
