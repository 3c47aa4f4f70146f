import type { Formatters } from 'intl-messageformat';
import { remembered } from './remembered.ts';

/** The library's own cache serialises the locale and the style for every number that it formats. */
export function formattersFor(language: string): Formatters {
  // A style belongs to a parsed sentence, so it keeps its identity.
  const numbers = remembered((style?: object) => new Intl.NumberFormat(language, style));
  const dates = remembered((style?: object) => new Intl.DateTimeFormat(language, style));
  const plurals = remembered((type?: Intl.PluralRuleType) => new Intl.PluralRules(language, { type }));
  return {
    getNumberFormat: (_, style) => numbers(style),
    getDateTimeFormat: (_, style) => dates(style),
    getPluralRules: (_, options) => plurals(options?.type),
  };
}
