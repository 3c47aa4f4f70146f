import type { Refusal } from '../../app/refusal.ts';
import type { Say } from '../../i18n/language.ts';
import { plain } from '../plain.ts';

export function refusalText({ code, details }: Refusal, say: Say): string {
  const values = Object.entries(details).map(([name, value]) => [
    name,
    typeof value === 'string' ? plain(value) : value,
  ]);
  return say(`refusal.${code}`, Object.fromEntries(values));
}
