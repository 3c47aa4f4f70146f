import type { Refusal } from '../../app/refusal.ts';
import { isMessageKey, type Say } from '../../i18n/language.ts';
import { plain } from './plain.ts';

export function refusalText({ code, details }: Refusal, say: Say): string {
  const values = Object.entries(details).map(([name, value]) => [
    name,
    typeof value === 'string' ? plain(name === 'option' ? optionName(value, say) : value) : value,
  ]);
  return say(`refusal.${code}`, Object.fromEntries(values));
}

/** Discord sends an option's English name, whatever the player saw. */
function optionName(english: string, say: Say): string {
  const key = `option.${english}`;
  return isMessageKey(key) ? say(key) : english;
}
