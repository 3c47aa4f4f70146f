import { ButtonStyle, roleMention } from 'discord.js';
import { MINUTE } from '../../../app/process/clock.ts';
import { REMINDER_LEAD } from '../../../app/tournaments/clock.ts';
import type { MessageKey, Say } from '../../../i18n/language.ts';
import { paragraph } from '../../../i18n/wording.ts';
import type { Schedule } from '../../../schedule/schedule.ts';
import { formatOf } from '../../../tournament/formats.ts';
import type { Tournament } from '../../../tournament/tournament.ts';
import { bold, dateAndTime, relativeTime, small, timeOfDay } from '../markdown.ts';
import { noticeLine } from '../notices.ts';
import { type Button, button, type Line, question, type View } from '../view.ts';
import { type NamedTournament, nameList, tournamentLine } from './names.ts';

/** So that a full lobby fits a phone. */
const MOST_NAMED = 10;

export function lobbyLines(tournament: NamedTournament, say: Say): Line[] {
  const { entrants, format, schedule, prize, prizeTrouble, lastChampion } = tournament;
  const startsAt = schedule && (schedule.calledFor ?? schedule.startsAt);
  return [
    startsAt !== null && `📅 ${bold(dateAndTime(startsAt))} · ${relativeTime(startsAt)}`,
    lastChampion && `🏆 ${say('series.last-champion', { name: tournament.nameOf(lastChampion) })}`,
    prize && `🏅 ${say('prize.offer', { role: roleMention(prize) })}`,
    prize && prizeTrouble && small(noticeLine(prizeTrouble, prize, say)),
    say(`tournament.${format}.how`),
    `\n${bold(say('lobby.count', { count: entrants.length, limit: formatOf(tournament).mostEntrants }))}`,
    // Newest first, so that whoever has just joined sees their name.
    nameList(tournament, entrants.map(({ id }) => id).reverse(), say, MOST_NAMED),
    small(
      schedule ? scheduleNote(schedule, say) : say('lobby.expires', { time: timeOfDay(tournament.dueAt) }),
    ),
  ];
}

export function lobbyButtons({ id: tournament, schedule }: Tournament, say: Say): Button[] {
  return [
    button(say('button.join'), { kind: 'join', tournament }, ButtonStyle.Success),
    button(say('button.leave'), { kind: 'leave', tournament }),
    // A scheduled tournament cannot be started early, since people joined for its announced time.
    ...(schedule ? [] : [button(say('button.start'), { kind: 'start', tournament }, ButtonStyle.Primary)]),
    button(say('button.cancel'), { kind: 'cancel-event', tournament }),
  ];
}

export function cancelQuestion(open: Tournament, say: Say): View {
  const { id: tournament, play, schedule } = open;
  const id = { kind: 'sure-cancel', tournament } as const;
  const asking = (key: MessageKey): string => `${say(key)}\n${small(tournamentLine(open, say))}`;
  if (!schedule?.series)
    return question(
      asking(play ? 'question.cancel' : 'question.cancel-lobby'),
      { label: say('button.cancel-tournament'), id },
      say,
    );
  const answers = [
    { label: say('button.cancel-night'), id },
    { label: say('button.cancel-series'), id: { kind: 'cancel-series', tournament } as const },
  ];
  return question(asking('question.cancel-series'), answers, say);
}

function scheduleNote({ calledFor, series }: Schedule, say: Say): string {
  return paragraph([
    say('lobby.by-itself'),
    ...(calledFor === null ? [say('lobby.reminder', { minutes: REMINDER_LEAD / MINUTE })] : []),
    ...(series ? [say(`series.${series.repeat}`)] : []),
  ]);
}
