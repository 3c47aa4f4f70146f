import { SlashCommandStringOption } from '@discordjs/builders';
import { Refusal } from '../../../app/refusal.ts';
import { ENGLISH, type Say } from '../../../i18n/language.ts';
import { periodName } from '../../../i18n/wording.ts';
import { fold } from '../../../rules/fold.ts';
import { ALL_TIME, monthOf, type Period, parsePeriod } from '../../../stats/period.ts';
import { type Choice, described, type Options } from '../command.ts';
import type { Input } from '../input.ts';

const MONTHS_SUGGESTED = 24;

export const periodOption = described(new SlashCommandStringOption(), 'option.period')
  .setMaxLength(100)
  .setAutocomplete(true);

export function suggestPeriods({ at, say }: Input, typed: string): Choice[] {
  return recentPeriods(at)
    .filter((period) => namesOf(period, at, say).some((name) => name.includes(fold(typed))))
    .map((period) => ({ name: periodName(period, say), value: period }));
}

export function readPeriod({ at, say }: Input, options: Options): Period | null {
  const typed = options.getString('period');
  if (typed === null) return null;
  const text = fold(typed);
  const period =
    parsePeriod(text) ?? recentPeriods(at).find((recent) => namesOf(recent, at, say).includes(text));
  if (!period) throw new Refusal('unknown-period', { typed, example: monthOf(at) });
  return period;
}

function recentPeriods(now: number): Period[] {
  return [ALL_TIME, ...Array.from({ length: MONTHS_SUGGESTED }, (_, back) => monthOf(now, back))];
}

function namesOf(period: Period, now: number, own: Say): string[] {
  const names = [own, ENGLISH].flatMap((say) => [
    periodName(period, say),
    ...(period === monthOf(now) ? [say('period.this-month'), 'month'] : []),
    ...(period === monthOf(now, 1) ? [say('period.last-month')] : []),
  ]);
  return [period, ...names].map(fold);
}
