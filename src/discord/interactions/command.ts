import { type SharedNameAndDescription, SlashCommandBuilder } from '@discordjs/builders';
import {
  type APIApplicationCommandOptionChoice,
  ApplicationIntegrationType,
  type ChatInputCommandInteraction,
  InteractionContextType,
  Locale,
  type LocalizationMap,
  PermissionFlagsBits,
  type RESTPostAPIApplicationCommandsJSONBody,
} from 'discord.js';
import { ENGLISH, languageFor, type MessageKey } from '../../i18n/language.ts';
import type { Input } from './input.ts';
import type { Mentioned } from './options/person.ts';

export type Options = ChatInputCommandInteraction['options'];
export type Choice = APIApplicationCommandOptionChoice<string>;

interface Definition {
  readonly name: string;
  toJSON(): RESTPostAPIApplicationCommandsJSONBody;
}

export type AnyCommand = Command | UserCommand;

/** An entry in a person's context menu. */
export interface UserCommand {
  readonly definition: Definition;
  runOn(input: Input, target: Mentioned): Promise<void>;
}

export interface Command {
  readonly definition: Definition;
  run(input: Input, options: Options): Promise<void>;
  /** Autocomplete, by option name. */
  readonly suggest?: Readonly<
    Record<string, (input: Input, typed: string, subcommand: string | null) => Choice[]>
  >;
}

export type Describable = {
  [Key in MessageKey]: `${Key}.about` extends MessageKey ? Key : never;
}[MessageKey];

interface Nameable {
  setName(name: string): this;
  setNameLocalizations(names: LocalizationMap): this;
}

export function named<Builder extends Nameable>(builder: Builder, key: MessageKey): Builder {
  return builder.setName(ENGLISH(key)).setNameLocalizations(translations(key));
}

/** Gives a command or an option its name and description from the catalogues. */
export function described<Builder extends SharedNameAndDescription>(
  builder: Builder,
  key: Describable,
): Builder {
  const about = `${key}.about` as const;
  return named(builder, key).setDescription(ENGLISH(about)).setDescriptionLocalizations(translations(about));
}

export function slashCommand(key: Describable): SlashCommandBuilder {
  return described(new SlashCommandBuilder(), key);
}

export function choice(key: MessageKey, value: string): Choice {
  return { name: ENGLISH(key), name_localizations: translations(key), value };
}

/** Discord drops a translation that equals its original, which would then always seem to be missing. */
function translations(key: MessageKey): LocalizationMap {
  const translated = Object.values(Locale).filter((locale) => languageFor(locale)(key) !== ENGLISH(key));
  return Object.fromEntries(translated.map((locale) => [locale, languageFor(locale)(key)]));
}

/** Offered only in servers that have added the bot. */
export function forServers(builder: SlashCommandBuilder): SlashCommandBuilder {
  return builder
    .setContexts(InteractionContextType.Guild)
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall);
}

export function forManagers(builder: SlashCommandBuilder): SlashCommandBuilder {
  return forServers(builder).setDefaultMemberPermissions(PermissionFlagsBits.ManageGuild);
}
