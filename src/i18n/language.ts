import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { IntlMessageFormat } from 'intl-messageformat';
import type english from '../../locales/en.json';
import { packagePath } from '../package-path.ts';
import { formattersFor } from './formatters.ts';
import { remembered } from './remembered.ts';

export type MessageKey = keyof typeof english;
export type Values = Readonly<Record<string, string | number>>;

/** Gives a sentence of the catalogue, in one language. */
export interface Say {
  (key: MessageKey, values?: Values): string;
  readonly language: string;
}

function read(language: string): Record<string, string> {
  return JSON.parse(readFileSync(packagePath('locales', `${language}.json`), 'utf8'));
}

/** A sentence is parsed when it is first needed. One that a catalogue lacks comes in English. */
function load(language: string): Say {
  const catalogue = { ...read('en'), ...read(language) };
  const formatters = formattersFor(language);
  const messages = new Map<MessageKey, IntlMessageFormat>();
  const say = (key: MessageKey, values?: Values): string => {
    let message = messages.get(key);
    if (!message) {
      const text = catalogue[key];
      if (text === undefined) throw new Error(`No catalogue has the sentence ${key}.`);
      message = new IntlMessageFormat(text, language, undefined, { ignoreTag: true, formatters });
      messages.set(key, message);
    }
    return String(message.format(values));
  };
  return Object.assign(say, { language });
}

export const ENGLISH: Say = load('en');

const KEYS = new Set(Object.keys(read('en')));

export function isMessageKey(key: string): key is MessageKey {
  return KEYS.has(key);
}

export const LANGUAGES: readonly Say[] = readdirSync(packagePath('locales'))
  .filter((file) => file.endsWith('.json'))
  .map((file) => basename(file, '.json'))
  .map((language) => (language === ENGLISH.language ? ENGLISH : load(language)));

/** The catalogue of that locale, else of another variant of its language, else English. */
export const languageFor = remembered((locale: string): Say => {
  const base = (tag: string): string | undefined => tag.split('-')[0];
  return (
    LANGUAGES.find(({ language }) => language === locale) ??
    LANGUAGES.find(({ language }) => base(language) === base(locale)) ??
    ENGLISH
  );
});
