import type { ButtonBuilder } from '@discordjs/builders';
import { ButtonStyle } from 'discord.js';
import type { Say } from '../../i18n/language.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import { type Game, tournamentOf } from '../../match/game.ts';
import { roundInPlay } from '../../match/match.ts';
import type { RuleSet, ThrowId } from '../../rules/rule-set.ts';
import type { ButtonId } from '../button-id.ts';
import { button } from './view.ts';

export function gameButtons(shown: Game, say: Say): ButtonBuilder[][] {
  const { id: game, match } = shown;
  const rules = button(say('button.rules'), { kind: 'rules', game });
  if (match.ending) {
    const tournament = tournamentOf(shown);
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

export function myMatchButton(tournament: number, say: Say): ButtonBuilder {
  return button(say('button.my-match'), { kind: 'my-match', tournament, round: 0 }, ButtonStyle.Primary);
}
