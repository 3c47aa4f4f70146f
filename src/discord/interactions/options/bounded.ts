import { SlashCommandIntegerOption, SlashCommandStringOption } from '@discordjs/builders';
import { Refusal } from '../../../app/refusal.ts';
import type { MessageKey, Say } from '../../../i18n/language.ts';
import { anyOf } from '../../../i18n/wording.ts';
import { choice, type Describable, described, type Options } from '../command.ts';

// Discord checks ranges and choices too, but against whichever version of the command a client holds.

export function countOption(key: Describable, min: number, max: number): SlashCommandIntegerOption {
  return described(new SlashCommandIntegerOption(), key).setMinValue(min).setMaxValue(max);
}

export function readCount(options: Options, option: SlashCommandIntegerOption): number | null {
  const { name, min_value: min = 0, max_value: max = 0 } = option;
  const count = options.getInteger(name);
  if (count === null ? !option.required : Number.isInteger(count) && count >= min && count <= max)
    return count;
  throw new Refusal('count-out-of-range', { option: name, min, max });
}

export function choiceOption<T extends string>(
  key: Describable,
  values: readonly T[],
  labelOf: (value: T) => MessageKey,
): SlashCommandStringOption {
  const choices = values.map((value) => choice(labelOf(value), value));
  return described(new SlashCommandStringOption(), key).addChoices(choices);
}

export function readChoice<T extends string>(
  options: Options,
  option: string,
  values: readonly T[],
  say: Say,
): T | null {
  const typed = options.getString(option);
  if (typed === null) return null;
  const found = values.find((value) => value === typed);
  if (!found) throw new Refusal('unknown-choice', { typed, option, choices: anyOf(values, say) });
  return found;
}
