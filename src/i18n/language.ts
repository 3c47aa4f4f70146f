import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { IntlMessageFormat } from 'intl-messageformat';
import type english from '../../locales/en.json';
import { packagePath } from '../package-path.ts';

export type MessageKey = keyof typeof english;
export type Values = Readonly<Record<string, string | number>>;

/** Gives a sentence of the catalogue, in one language. */
export interface Say {
  (key: MessageKey, values?: Values): string;
  readonly language: string;
}

function load(language: string): Say {
  const file = packagePath('locales', `${language}.json`);
  const catalogue: Record<string, string> = JSON.parse(readFileSync(file, 'utf8'));
  const messages = new Map(
    Object.entries(catalogue).map(([key, text]) => [
      key,
      new IntlMessageFormat(text, language, undefined, { ignoreTag: true }),
    ]),
  );
  const say = (key: MessageKey, values?: Values): string => {
    const message = messages.get(key);
    if (!message) throw new Error(`${file} has no sentence ${key}.`);
    return String(message.format(values));
  };
  return Object.assign(say, { language });
}

export const ENGLISH: Say = load('en');

export const LANGUAGES: readonly Say[] = readdirSync(packagePath('locales'))
  .filter((file) => file.endsWith('.json'))
  .map((file) => basename(file, '.json'))
  .map((language) => (language === ENGLISH.language ? ENGLISH : load(language)));

/** The catalogue for one of Discord's locales. */
export function languageFor(locale: string): Say {
  return LANGUAGES.find(({ language }) => language === locale) ?? ENGLISH;
}
