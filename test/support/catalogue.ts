import { IntlMessageFormat } from 'intl-messageformat';
import { expect } from 'vitest';
import english from '../../locales/en.json' with { type: 'json' };
import type { RefusalCode } from '../../src/app/refusal.ts';
import { ENGLISH, isMessageKey, type MessageKey } from '../../src/i18n/language.ts';
import type { Message, Person } from '../../src/sandbox/index.ts';

export const say = ENGLISH;

export type Shown = Message | string;
/** Text is given as it is shown, so with its escapes. A placeholder that is left out fits anything. */
export type Wanted = Readonly<Record<string, string | number | RegExp>>;
type Part = ReturnType<IntlMessageFormat['getAst']>[number];

/** The parser's own enum is not among our dependencies. */
const PART = { literal: 0, number: 2, pound: 7 };
const NUMBER = '[+-]?\\d+(?:,\\d{3})*(?:\\.\\d+)?%?';
/** Without these, "1 won" would be found in "11 won", and "Ada" in "Adam". */
const START = '(?<![\\p{L}\\d](?=[\\p{L}\\d])|(?:\\d[,.]|-)(?=\\d))';
const END = '(?!(?<=[\\p{L}\\d])[\\p{L}\\d]|(?<=\\d)[,.]\\d)';

const literally = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const partsOf = (key: MessageKey) =>
  new IntlMessageFormat(english[key], 'en', {}, { ignoreTag: true }).getAst();

export const textOf = (shown: Shown) => (typeof shown === 'string' ? shown : shown.text);

function placeholdersIn(parts: Part[]): string[] {
  return parts.flatMap((part) => [
    ...('value' in part && part.type !== PART.literal ? [part.value] : []),
    ...('options' in part ? Object.values(part.options).flatMap(({ value }) => placeholdersIn(value)) : []),
  ]);
}

/** A sentence as a regular expression, with a way to read each placeholder that it leaves open. */
function compile(key: MessageKey, wanted: Wanted) {
  const parts = partsOf(key);
  // A misspelt name would otherwise check nothing.
  const unknown = Object.keys(wanted).find((name) => !placeholdersIn(parts).includes(name));
  if (unknown) throw new Error(`The sentence ${key} has no placeholder ${unknown}.`);

  const groups: { name: string; read: (text: string) => string | number }[] = [];
  const group = (name: string, source: string, read: (text: string) => string | number) =>
    `(?<g${groups.push({ name, read }) - 1}>${source})`;
  const number = (name: string) => group(name, NUMBER, (text) => Number(text.replace(/[,%]/g, '')));
  const sourceOf = (some: Part[], counted = '') => some.map((part) => partSource(part, counted)).join('');

  function partSource(part: Part, counted: string): string {
    if (part.type === PART.literal) return literally(part.value);
    const name = part.type === PART.pound ? counted : part.value;
    const value = wanted[name];
    if ('options' in part) {
      if (typeof value === 'number') {
        const form = new Intl.PluralRules('en', { type: part.pluralType }).select(value);
        return sourceOf((part.options[`=${value}`] ?? part.options[form] ?? part.options.other).value, name);
      }
      const forms = Object.entries(part.options).map(([form, option]) => {
        const source = sourceOf(option.value, name);
        return form.startsWith('=') ? group(name, source, () => Number(form.slice(1))) : source;
      });
      return `(?:${forms.join('|')})`;
    }
    if (value instanceof RegExp) return group(name, value.source, String);
    if (value === undefined)
      return [PART.number, PART.pound].includes(part.type) ? number(name) : group(name, '.*?', String);
    if (part.type === PART.pound) return literally(value.toLocaleString('en'));
    return literally(String(new IntlMessageFormat([part], 'en').format({ [name]: value })));
  }

  return { source: sourceOf(parts), groups };
}

/** Finds a sentence anywhere in a text. It can stand for a placeholder of another sentence. */
export function pattern(key: MessageKey, wanted: Wanted = {}) {
  return new RegExp(START + compile(key, wanted).source.replace(/\(\?<g\d+>/g, '(?:') + END, 'u');
}

export function says(shown: Shown, key: MessageKey, wanted: Wanted = {}) {
  return pattern(key, wanted).test(textOf(shown));
}

/** The open placeholders of a sentence that fills a line of the text, or null if it is not there. */
export function valuesIn(text: string, key: MessageKey, wanted: Wanted = {}) {
  const { source, groups } = compile(key, wanted);
  const found = new RegExp(`^${source}$`, 'mu').exec(text);
  if (!found) return null;
  return Object.fromEntries(
    groups.flatMap(({ name, read }, index) => {
      const value = found.groups?.[`g${index}`];
      return value === undefined ? [] : [[name, read(value)]];
    }),
  );
}

/** What stands on the button with this key. Anything but a key is a label already. */
export function label(button: string) {
  if (!isMessageKey(button)) return button;
  return button.startsWith('throw.')
    ? say(button).replace(/^./, (first) => first.toUpperCase())
    : say(button);
}

const BUTTON_KEYS = Object.keys(english).filter((key) => /^(button|throw)\./.test(key));

/** A message's buttons by their keys, or by their labels where the catalogue has none. */
export function buttonKeys({ buttons }: Message) {
  return buttons.map((button) => BUTTON_KEYS.find((key) => label(key) === button.label) ?? button.label);
}

export function expectRefusal(
  message: Message,
  member: { person: Person },
  code: RefusalCode,
  wanted?: Wanted,
) {
  expect(message).toSay(`refusal.${code}`, wanted);
  expect(message.onlyFor).toBe(member.person);
}

declare module 'vitest' {
  interface Matchers {
    toSay(key: MessageKey, wanted?: Wanted): void;
  }
}

expect.extend({
  toSay(shown: Shown, key: MessageKey, wanted: Wanted = {}) {
    const text = textOf(shown);
    if (typeof text !== 'string') throw new TypeError('toSay takes a message or a text.');
    const sentence = `${key} (${english[key]}) with ${this.utils.stringify(wanted)}`;
    return {
      pass: says(text, key, wanted),
      message: () => `Expected ${this.isNot ? 'no ' : ''}${sentence} in:\n${text}`,
    };
  },
});
