import { ALL_TIME, type Period } from '../stats/period.ts';
import type { Say } from './language.ts';

export function periodName(period: Period, say: Say): string {
  if (period === ALL_TIME) return say('period.all');
  // The middle of a month lies in that month in every time zone.
  return say('period.month', { day: Date.parse(`${period}-15`) });
}
