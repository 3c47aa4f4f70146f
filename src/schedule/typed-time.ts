import type { ParsedResult } from 'chrono-node';
import { Temporal } from 'temporal-polyfill';
import { inZone } from './schedule.ts';
import { parseTime } from './time-phrases.ts';

export const MOST_DAYS_AHEAD = 60;
export const LONGEST_TIME = 100;
/** No time has more words and numbers, and the library's work grows with their square. */
const MOST_PARTS = 16;
const DAY = 86_400_000;
const NANOSECONDS_PER_MINUTE = 60e9;
const FROM_NOW = ['result/relativeDateAndTime', 'casualReference/now'];
const LAST = /last|letzte|derni|pasad|passad|先週/;
const NIGHT = /night|nacht|noche|nuit|noite|夜/;

export type TimeProblem =
  | 'unreadable'
  | 'no-hour'
  | 'two-dates'
  | 'two-hours'
  | 'needs-zone'
  | 'skipped'
  | 'twice'
  | 'past'
  | 'too-far';

export interface TimeContext {
  readonly now: number;
  readonly zone: string | null;
  readonly language: string;
}

/** The moment that someone typed, or why it is not one moment within reach. */
export function readTime(typed: string, context: TimeContext): number | TimeProblem {
  if (typed.length > LONGEST_TIME) return 'unreadable';
  const text = typed
    .normalize('NFKC')
    .replace(/[\p{Cf}"“”„«»`]/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
  const [, seconds] = /^<t:(\d{1,12})(?::\w)?>$/.exec(text) ?? [];
  const time = seconds ? Number(seconds) * 1000 : readPhrase(text, context);
  if (typeof time === 'string') return time;
  if (time <= context.now) return 'past';
  return time > context.now + MOST_DAYS_AHEAD * DAY ? 'too-far' : time;
}

function readPhrase(text: string, { now, zone, language }: TimeContext): number | TimeProblem {
  if (text.startsWith('<') || (text.match(/\p{L}+|\d+/gu)?.length ?? 0) > MOST_PARTS) return 'unreadable';
  const parseIn = (timezone: number): ParsedResult | undefined =>
    parseTime(text, language, { instant: new Date(now), timezone });
  const parsed = parseIn(inZone(now, zone ?? 'UTC').offsetNanoseconds / NANOSECONDS_PER_MINUTE);
  if (!parsed) return 'unreadable';
  const { start } = parsed;
  if (hasTwoDates(text, parsed, language)) return 'two-dates';
  if (!start.isCertain('hour')) return 'no-hour';
  if (!start.isCertain('timezoneOffset')) {
    if (hasTwoHours(text, parsed, language)) return 'two-hours';
    return zone === null ? 'needs-zone' : momentIn(zone, nextWallTime(text, parsed, inZone(now, zone)));
  }
  if (FROM_NOW.some((tag) => start.tags().has(tag))) return start.date().getTime();
  // An abbreviation such as EST is mostly meant with summer time, and read without.
  if (!/\b(?:utc|gmt)|[+-]\d\d?(?::?\d\d)?$|\dz$/.test(text)) return 'unreadable';
  if (hasTwoHours(text, parsed, language)) return 'two-hours';
  const minutes = start.get('timezoneOffset') ?? 0;
  const wall = nextWallTime(text, parseIn(minutes) ?? parsed, inZone(now, 'UTC').add({ minutes }));
  return wall.subtract({ minutes }).toZonedDateTime('UTC').epochMilliseconds;
}

function momentIn(zone: string, wall: Temporal.PlainDateTime): number | TimeProblem {
  const earlier = wall.toZonedDateTime(zone, { disambiguation: 'earlier' });
  if (earlier.equals(wall.toZonedDateTime(zone, { disambiguation: 'later' })))
    return earlier.epochMilliseconds;
  return earlier.toPlainDateTime().equals(wall) ? 'twice' : 'skipped';
}

/** With no date, an hour that has gone by means the next. The library's own option for that goes by the machine's zone. */
function nextWallTime(
  text: string,
  parsed: ParsedResult,
  now: Temporal.ZonedDateTime,
): Temporal.PlainDateTime {
  const wall = wallTimeOf(parsed);
  const isOver = Temporal.PlainDateTime.compare(wall, now.toPlainDateTime()) <= 0;
  if (!isOver || parsed.start.isCertain('day') || LAST.test(text)) return wall;
  return wall.add({ days: parsed.start.isCertain('weekday') ? 7 : 1 });
}

function wallTimeOf({ start }: ParsedResult): Temporal.PlainDateTime {
  const [year = 0, month = 1, day = 1, hour, minute] = (
    ['year', 'month', 'day', 'hour', 'minute'] as const
  ).map((part) => start.get(part) ?? 0);
  return new Temporal.PlainDateTime(year, month, day, hour, minute);
}

/** A day and a month that could change places, or a weekday that is not the date's. German has one order for dots. */
function hasTwoDates(text: string, parsed: ParsedResult, language: string): boolean {
  const { start } = parsed;
  // "Friday night at 1" may mean Friday or Saturday.
  const hasDay = start.isCertain('day') || start.isCertain('weekday');
  if (hasDay && NIGHT.test(text) && start.isCertain('hour') && (start.get('hour') ?? 0) < 6) return true;
  const [, first, mark, second] = /(?<![\d/.:-])(\d\d?)([/.-])(\d\d?)(?![\d:])/.exec(text) ?? [];
  const [one, other] = [Number(first), Number(second)];
  const isDate =
    [one, other].includes(start.get('month') ?? 0) && [one, other].includes(start.get('day') ?? 0);
  if (isDate && one !== other && Math.max(one, other) <= 12 && !(mark === '.' && language === 'de'))
    return true;
  return start.isCertain('weekday') && wallTimeOf(parsed).dayOfWeek % 7 !== (start.get('weekday') ?? 0) % 7;
}

/** "Friday at 8" is read as morning and mostly meant as evening. In English, so is "8:30". */
function hasTwoHours(text: string, { start }: ParsedResult, language: string): boolean {
  const hour = start.get('hour') ?? 0;
  if (NIGHT.test(text) && hour >= 12 && hour < 18) return true;
  if (hour === 0 || hour >= 12 || start.isCertain('meridiem')) return false;
  return !(language === 'en' ? /\b0\d[:.]\d\d|t\d\d:/ : /\d[:.]\d\d|\d ?h/).test(text);
}
