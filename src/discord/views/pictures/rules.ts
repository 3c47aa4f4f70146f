import type { Say } from '../../../i18n/language.ts';
import { ruleWords } from '../../../i18n/rule-words.ts';
import type { ThrowFace } from '../../../pictures/picture.ts';
import type { RuleSet, ThrowId } from '../../../rules/rule-set.ts';
import { isolated } from '../markdown.ts';
import type { Illustration } from '../view.ts';

/** Six throws would take fifteen arrows. */
const MOST_THROWS_FOR_ARROWS = 5;

export function rulesIllustration(rules: RuleSet, say: Say): Illustration {
  const { title } = ruleWords(rules, say);
  const layout = rules.throws.length > MOST_THROWS_FOR_ARROWS ? 'grid' : 'arrows';
  const place = (id: ThrowId): number => rules.throws.findIndex((candidate) => candidate.id === id);
  return {
    alt: say('picture.rules-alt', { title: isolated(title) }),
    picture: {
      kind: 'rules',
      title: { text: title, standIn: say('button.rules') },
      layout,
      legend: say(`picture.${layout}`),
      throws: throwFaces(rules, say),
      wins: rules.wins.map(([winner, loser]) => [place(winner), place(loser)]),
    },
  };
}

/** A throw whose name cannot be drawn goes by the number that the rules give it. */
export function throwFaces(rules: RuleSet, say: Say): ThrowFace[] {
  const { label } = ruleWords(rules, say);
  return rules.throws.map(({ id, emoji }, index) => ({
    name: { text: label(id), standIn: `#${index + 1}` },
    emoji,
  }));
}
