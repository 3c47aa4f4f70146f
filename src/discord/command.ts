import type { SharedNameAndDescription } from '@discordjs/builders';
import type {
  APIApplicationCommandOptionChoice,
  ChatInputCommandInteraction,
  RESTPostAPIApplicationCommandsJSONBody,
} from 'discord.js';
import { ENGLISH, type MessageKey } from '../i18n/language.ts';
import type { Call } from './call.ts';

export type Options = ChatInputCommandInteraction['options'];
export type Choice = APIApplicationCommandOptionChoice<string>;

export interface Command {
  readonly definition: { readonly name: string; toJSON(): RESTPostAPIApplicationCommandsJSONBody };
  run(call: Call, options: Options): Promise<void>;
  /** Autocomplete, by option name. */
  readonly suggest?: Readonly<Record<string, (call: Call, typed: string) => Choice[]>>;
}

type Describable = { [Key in MessageKey]: `${Key}.about` extends MessageKey ? Key : never }[MessageKey];

/** Gives a command or an option its name and description from the catalogue. */
export function described<Builder extends SharedNameAndDescription>(
  builder: Builder,
  key: Describable,
): Builder {
  return builder.setName(ENGLISH(key)).setDescription(ENGLISH(`${key}.about`));
}

export function choice(key: MessageKey, value: string): Choice {
  return { name: ENGLISH(key), value };
}
