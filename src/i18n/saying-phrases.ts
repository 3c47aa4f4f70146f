import type { Phrases } from '../rules/grammar.ts';
import { LANGUAGES } from './language.ts';

function gathered(kind: keyof Phrases): string[] {
  return [...new Set(LANGUAGES.flatMap((say) => say(`phrases.${kind}`).split(', ')))];
}

/** Of all languages together, since a server may write its sayings in any of them. */
export const SAYING_PHRASES: Phrases = {
  losing: gathered('losing'),
  winning: gathered('winning'),
  lookalikes: gathered('lookalikes'),
  headings: [...gathered('headings'), ...gathered('losing')],
  unclear: gathered('unclear'),
  negations: gathered('negations'),
  ties: gathered('ties'),
  conjunctions: gathered('conjunctions'),
  articles: gathered('articles'),
  prepositions: gathered('prepositions'),
  relatives: gathered('relatives'),
  throws: gathered('throws'),
  plurals: gathered('plurals'),
};
