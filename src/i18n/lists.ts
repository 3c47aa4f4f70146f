import type { Say } from './language.ts';

/** "a, b, or c". */
export function anyOf(items: readonly string[], say: Say): string {
  return new Intl.ListFormat(say.language, { type: 'disjunction' }).format(items);
}

/** "a, b, c". */
export function listed(items: readonly (string | number)[], say: Say): string {
  return items.join(say('list.separator'));
}

/** Sentences, one after another. Full-width punctuation brings its own space. */
export function paragraph(sentences: readonly string[]): string {
  return sentences.join(' ').replace(/(?<=[。！？]) /g, '');
}
