import type { ButtonBuilder } from '@discordjs/builders';
import { ButtonStyle } from 'discord.js';
import type { Say } from '../../i18n/language.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import type { Game } from '../../match/game.ts';
import { roundInPlay } from '../../match/match.ts';
import type { RuleSet, ThrowId } from '../../rules/rule-set.ts';
import type { ButtonId } from '../button-id.ts';
import { button } from './view.ts';

export function gameButtons(table: Game, say: Say): ButtonBuilder[][] {
  const { id: game, match } = table;
  const rules = button(say('button.rules'), { kind: 'rules', game });
  if (match.ending) {
    const tournament = table.kind === 'duel' ? table.tournament : null;
    const rematch = button(say('button.rematch'), { kind: 'rematch', game }, ButtonStyle.Primary);
    return [[tournament === null ? rematch : myMatchButton(tournament, say), rules]];
  }
  const round = roundInPlay(match);
  const stop = match.format.kind === 'open' ? 'finish' : 'resign';
  return [
    throwButtons(match.rules, say, (choice) => ({ kind: 'throw', game, round, choice })),
    [rules, button(say(`button.${stop}`), { kind: stop, game, round })],
  ];
}

export function throwButtons(rules: RuleSet, say: Say, idOf: (choice: ThrowId) => ButtonId): ButtonBuilder[] {
  const words = ruleWords(rules, say);
  return rules.throws.map(({ id, emoji }) => button(words.label(id), idOf(id), ButtonStyle.Primary, emoji));
}

/** Only a round's announcement names the round. */
export function myMatchButton(tournament: number, say: Say, round = 0): ButtonBuilder {
  return button(say('button.my-match'), { kind: 'my-match', tournament, round }, ButtonStyle.Primary);
}
