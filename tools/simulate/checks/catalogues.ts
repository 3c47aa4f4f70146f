import { readdirSync, readFileSync } from 'node:fs';
import type english from '../../../locales/en.json';
import { packagePath } from '../../../src/package-path.ts';

// The catalogues as data, by which a message's sentences and its language are known.

type Key = keyof typeof english;

/** People copy the form's examples into rule sets, which are shown in any language. So is a language's own name. */
const COPIED = /^(language|form|saying|throw|title|time)\./;
const LEAST_TELLING = 12;

const CATALOGUES = readdirSync(packagePath('locales')).map((file): [string, Record<string, string>] => [
  file.replace('.json', ''),
  JSON.parse(readFileSync(packagePath('locales', file), 'utf8')),
]);

/** The stretches of a sentence that every value leaves as they are. */
function fixedParts(sentence: string): string[] {
  const innermost = /\{[^{}]*\}/g;
  return innermost.test(sentence)
    ? fixedParts(sentence.replaceAll(innermost, '\n'))
    : sentence.split('\n').flatMap((part) => part.trim() || []);
}

/** By language, the phrases and labels that no other has. */
const TELLING = CATALOGUES.map(([language, catalogue]) => {
  const others = CATALOGUES.flatMap(([other, texts]) =>
    other === language ? [] : Object.values(texts),
  ).join('\n');
  const own = Object.entries(catalogue).filter(([key]) => !COPIED.test(key));
  const phrases = own
    .flatMap(([, sentence]) => fixedParts(sentence))
    .filter((part) => Buffer.byteLength(part) >= LEAST_TELLING && !others.includes(part));
  const labels = own.flatMap(([key, label]) =>
    key.startsWith('button.') && !others.includes(label) ? label : [],
  );
  const pattern = phrases.map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  return { language, phrases: new RegExp(pattern), labels: new Set(labels) };
});

/** Each with the words that show it. */
export function languagesIn(text: string, labels: readonly string[]): string[] {
  return TELLING.flatMap((telling) => {
    const sign = telling.phrases.exec(text)?.[0] ?? labels.find((label) => telling.labels.has(label));
    return sign ? `${telling.language} (${sign})` : [];
  });
}

/** In any language. */
export function says(text: string, key: Key): boolean {
  return CATALOGUES.some(([, catalogue]) =>
    fixedParts(catalogue[key] ?? key).every((part) => text.includes(part)),
  );
}

export function keysUnder(prefix: string): Key[] {
  return Object.keys(CATALOGUES[0]?.[1] ?? {}).filter((key): key is Key => key.startsWith(prefix));
}
