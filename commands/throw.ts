import { playTyped } from '../src/app/games/unfinished.ts';
import { Refusal } from '../src/app/refusal.ts';
import { answerWithBoard, answerWithCopy } from '../src/discord/delivery/answers.ts';
import { addTell } from '../src/discord/interactions/buttons/game.ts';
import { type Command, described, slashCommand } from '../src/discord/interactions/command.ts';
import { type Input, sayFor } from '../src/discord/interactions/input.ts';
import { readRules, rulesOption, suggestRules } from '../src/discord/interactions/options/rules.ts';
import { ENGLISH, LANGUAGES, type Say } from '../src/i18n/language.ts';
import { ruleWords } from '../src/i18n/rule-words.ts';
import { anyOf } from '../src/i18n/wording.ts';
import type { Move } from '../src/match/act.ts';
import type { RuleSet, Throw } from '../src/rules/rule-set.ts';
import { type Namer, readTypedThrow } from '../src/rules/typed-throw.ts';

export const throwCommand: Command = {
  definition: slashCommand('command.throw')
    .addStringOption((option) => described(option, 'option.choice').setRequired(true).setMaxLength(100))
    .addStringOption(rulesOption),
  suggest: { rules: suggestRules },
  async run(input, options) {
    const typed = options.getString('choice', true);
    const read = (rules: RuleSet): Move => readMove(rules, typed, input);
    const played = await playTyped(input.app, input.actor, readRules(input, options), read);
    if ('duel' in played) return answerWithCopy(input, played.duel, input.say('duel.comes-first'));
    const { game, isNew } = played;
    addTell(input, played);
    return (isNew ? answerWithBoard : answerWithCopy)(input, game);
  },
};

function readMove(rules: RuleSet, typed: string, input: Input): Move {
  const { say } = input;
  const words = ruleWords(rules, say);
  const list = (throws: readonly Throw[]): string =>
    anyOf(
      throws.map(({ id }) => words.name(id)),
      say,
    );
  const namers = (languages: readonly Say[]): Namer[] => languages.map((each) => ruleWords(rules, each).name);
  const fits = readTypedThrow(rules, typed, {
    near: namers([say, sayFor(input, false), ENGLISH]),
    far: namers(LANGUAGES),
  });
  if (fits.length > 1) throw new Refusal('ambiguous-throw', { typed, choices: list(fits) });
  if (fits[0]) return { kind: 'throw', choice: fits[0].id };
  if (rules.unknownThrow === 'uses-up-round') return { kind: 'use-up' };
  throw new Refusal('unknown-throw', { typed, title: words.title, choices: list(rules.throws) });
}
