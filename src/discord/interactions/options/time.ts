import { PermissionFlagsBits as Permission } from 'discord.js';
import { Refusal } from '../../../app/refusal.ts';
import { preferencesOf } from '../../../app/settings/preferences.ts';
import type { Night } from '../../../app/tournaments/new-lobby.ts';
import type { MessageKey, Say } from '../../../i18n/language.ts';
import { REPEATS } from '../../../schedule/schedule.ts';
import {
  MOST_DAYS_AHEAD,
  readTime,
  type TimeContext,
  type TimeProblem,
} from '../../../schedule/typed-time.ts';
import { readZone, zonesLike } from '../../../schedule/zones.ts';
import type { Choice, Options } from '../command.ts';
import type { Input } from '../input.ts';
import { readChoice } from './bounded.ts';

const LONGEST_SUGGESTION = 100;

/** For the problems that the usual example would not get round. */
const EXAMPLES: Partial<Record<TimeProblem, MessageKey>> = {
  'needs-zone': 'time.example-soon',
  'two-dates': 'time.example-date',
};

/** Shows how the text so far is understood, or why it is not. */
export function suggestStart(input: Input, typed: string): Choice[] {
  const { say } = input;
  const context = contextOf(input);
  const texts = typed.trim()
    ? [typed.slice(0, LONGEST_SUGGESTION)]
    : [say('time.example'), say('time.example-soon')];
  return texts.map((value) => {
    const time = readTime(value, context);
    const reading =
      typeof time === 'string' ? `⚠️ ${causeOf(time, say)}` : inWords(time, context.zone ?? 'UTC', say);
    return { name: (typed.trim() ? reading : `${value} → ${reading}`).slice(0, LONGEST_SUGGESTION), value };
  });
}

export function readNight(input: Input, options: Options): Night | null {
  const { permissions, say } = input;
  const [typed, repeat] = [options.getString('starts'), readChoice(options, 'repeat', REPEATS, say)];
  if (typed === null && repeat === null) return null;
  if (!permissions?.any(Permission.ManageEvents | Permission.ManageGuild))
    throw new Refusal('needs-manage-events');
  if (typed === null) throw new Refusal('repeat-needs-start', { example: say('time.example') });
  const context = contextOf(input);
  const startsAt = readTime(typed, context);
  if (typeof startsAt === 'string') {
    throw new Refusal(startsAt === 'needs-zone' ? 'time-needs-zone' : 'time', {
      cause: causeOf(startsAt, say),
      example: say(EXAMPLES[startsAt] ?? 'time.example'),
    });
  }
  if (repeat === null) return { startsAt, series: null };
  if (context.zone === null) throw new Refusal('repeat-needs-zone');
  return {
    startsAt,
    series: {
      id: 0,
      repeat,
      zone: context.zone,
      firstAt: startsAt,
      quietNights: 0,
      lastChampion: null,
      stop: null,
    },
  };
}

export function suggestZones(_: Input, typed: string): Choice[] {
  return zonesLike(typed).map((zone) => ({ name: zone, value: zone }));
}

export function readZoneOption(options: Options): string | null {
  const typed = options.getString('timezone');
  const zone = typed === null ? null : readZone(typed);
  if (typed !== null && !zone) throw new Refusal('unknown-zone', { typed });
  return zone;
}

function contextOf({ app, actor, at, say }: Input): TimeContext {
  return { now: at, zone: preferencesOf(app, actor.server).zone, language: say.language };
}

function causeOf(problem: TimeProblem, say: Say): string {
  return say(`time.${problem}`, { days: MOST_DAYS_AHEAD });
}

function inWords(time: number, timeZone: string, { language }: Say): string {
  const style = { dateStyle: 'full', timeStyle: 'short', timeZone } as const;
  return `${new Intl.DateTimeFormat(language, style).format(time)} (${timeZone})`;
}
