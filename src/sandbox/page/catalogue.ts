import {
  type APIApplicationCommand,
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  type LocalizationMap,
} from 'discord-api-types/v10';

/** Something registered under `name`, which this viewer reads as `label`. Either may be typed. */
export interface Named {
  name: string;
  label: string;
}

export interface Choice extends Named {
  value: string | number;
}

export interface Option extends Named {
  description: string;
  choices: Choice[];
  definition: APIApplicationCommandBasicOption;
}

/** A command that can be run; a subcommand's name is its whole path, such as "rules show". */
export interface Command extends Named {
  description: string;
  options: Option[];
}

type Translations = LocalizationMap | null | undefined;

const fallbacks: Record<string, string> = { 'en-US': 'en-GB', 'en-GB': 'en-US', 'es-419': 'es-ES' };

function translate(translations: Translations, locale: string): string | undefined {
  const byLocale = new Map(Object.entries(translations ?? {}));
  return byLocale.get(locale) ?? byLocale.get(fallbacks[locale] ?? locale) ?? undefined;
}

function named(item: { name: string; name_localizations?: Translations }, locale: string): Named {
  return { name: item.name, label: translate(item.name_localizations, locale) ?? item.name };
}

function isBasic(option: APIApplicationCommandOption): option is APIApplicationCommandBasicOption {
  return option.type > ApplicationCommandOptionType.SubcommandGroup;
}

function readOption(definition: APIApplicationCommandBasicOption, locale: string): Option {
  const choices = ('choices' in definition && definition.choices) || [];
  return {
    ...named(definition, locale),
    description: translate(definition.description_localizations, locale) ?? definition.description,
    choices: choices.map((choice) => ({ ...named(choice, locale), value: choice.value })),
    definition,
  };
}

interface Branch {
  name: string;
  name_localizations?: Translations;
  description?: string;
  description_localizations?: Translations;
  options?: APIApplicationCommandOption[] | undefined;
}

function flatten(branch: Branch, locale: string): Command[] {
  const { name, label } = named(branch, locale);
  const options = branch.options ?? [];
  if (options.every(isBasic)) {
    const description = translate(branch.description_localizations, locale) ?? branch.description ?? '';
    return [{ name, label, description, options: options.map((option) => readOption(option, locale)) }];
  }
  return options
    .flatMap((child) => flatten(child, locale))
    .map((child) => ({ ...child, name: `${name} ${child.name}`, label: `${label} ${child.label}` }));
}

export function slashCommands(registered: readonly APIApplicationCommand[], locale: string): Command[] {
  return registered
    .filter(({ type }) => type === ApplicationCommandType.ChatInput)
    .flatMap((command) => flatten(command, locale));
}

export function userCommands(registered: readonly APIApplicationCommand[], locale: string): Named[] {
  return registered
    .filter(({ type }) => type === ApplicationCommandType.User)
    .map((command) => named(command, locale));
}
