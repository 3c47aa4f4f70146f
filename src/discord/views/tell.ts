import type { ButtonBuilder } from '@discordjs/builders';
import type { Say } from '../../i18n/language.ts';
import type { Tell } from '../../opponents/tell.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { throwPhrase } from './phrases.ts';
import { button, card, small, type View } from './view.ts';

export function tellView(rules: RuleSet, tell: Tell | null, say: Say): View {
  const [first = '', then = ''] = tell?.throws.map((id) => throwPhrase(rules, id, say)) ?? [];
  return card({
    lines: [
      tell ? say(`tell.${tell.habit}`, { first, then, count: tell.count, of: tell.of }) : say('tell.none'),
      small(say('reader.remembers')),
    ],
    buttons: [[eraseButton(say)]],
  });
}

export function eraseButton(say: Say): ButtonBuilder {
  return button(say('button.erase'), { kind: 'erase' });
}
