import type { Phrases } from '../rules/grammar.ts';
import { LANGUAGES } from './language.ts';

function gathered(kind: keyof Phrases): string[] {
  return [...new Set(LANGUAGES.flatMap((say) => say(`phrases.${kind}`).split(', ')))];
}

/** Of all languages together, since a server may write its sayings in any of them. */
export const SAYING_PHRASES: Phrases = {
  losing: gathered('losing'),
  winning: gathered('winning'),
  unclear: gathered('unclear'),
  negations: gathered('negations'),
  ties: gathered('ties'),
  conjunctions: gathered('conjunctions'),
  articles: gathered('articles'),
  prepositions: gathered('prepositions'),
  plurals: gathered('plurals'),
};
