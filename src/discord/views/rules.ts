import type { Say } from '../../i18n/language.ts';
import { listed, paragraph } from '../../i18n/lists.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import { beats, isBalanced, type RuleSet, type ThrowId } from '../../rules/rule-set.ts';
import { plain } from '../plain.ts';
import { throwPhrase } from './phrases.ts';
import { bold, card, heading, small, type View } from './view.ts';

/** Discord's 4,000 characters, less the title and the notes. */
const ROOM_FOR_THROWS = 3400;

export function rulesView(rules: RuleSet, say: Say): View {
  const words = ruleWords(rules, say);
  const list = (describe: (id: ThrowId) => string): string =>
    rules.throws
      .map(
        ({ id }, index) =>
          `${bold(`${index + 1} · ${throwPhrase(rules, id, say)}`)}\n${describe(id) || say('rules.beats-nothing')}`,
      )
      .join('\n');
  const withSayings = list((id) =>
    paragraph(rules.wins.filter(([winner]) => winner === id).map((win) => plain(words.saying(...win)))),
  );
  const byNumber = (id: ThrowId): string => {
    const beaten = rules.throws.flatMap((other, index) => (beats(rules, id, other.id) ? index + 1 : []));
    return beaten.length > 0 ? say('rules.beats-numbers', { numbers: listed(beaten, say) }) : '';
  };
  return card({
    lines: [
      heading(plain(words.title)),
      withSayings.length <= ROOM_FOR_THROWS ? withSayings : list(byNumber),
      !isBalanced(rules) && small(say('rules.unbalanced')),
      rules.unknownThrow === 'uses-up-round' && small(say('rules.uses-up-round')),
      rules.id === 'lizard-spock' && small(say('rules.lizard-spock-credit')),
    ],
  });
}
