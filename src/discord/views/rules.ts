import type { Say } from '../../i18n/language.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { plain } from '../plain.ts';
import { throwPhrase } from './phrases.ts';
import { bold, card, heading, small, type View } from './view.ts';

export function rulesView(rules: RuleSet, say: Say): View {
  const words = ruleWords(rules, say);
  const throwLines = rules.throws.map(({ id }, index) => {
    const sayings = rules.wins.filter(([winner]) => winner === id).map((win) => plain(words.saying(...win)));
    return `${bold(`${index + 1} · ${throwPhrase(rules, id, say)}`)}\n${sayings.join(' ')}`;
  });
  return card({
    lines: [
      heading(plain(words.title)),
      ...throwLines,
      rules.unknownThrow === 'uses-up-round' && small(say('rules.uses-up-round')),
      rules.id === 'lizard-spock' && small(say('rules.lizard-spock-credit')),
    ],
  });
}
