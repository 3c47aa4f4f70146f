import type { Say } from './language.ts';

/** "a, b, or c". */
export function anyOf(items: readonly string[], say: Say): string {
  return new Intl.ListFormat(say.language, { type: 'disjunction' }).format(items);
}
