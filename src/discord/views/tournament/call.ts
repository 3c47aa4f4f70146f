import { roleMention, userMention } from 'discord.js';
import { MINUTE } from '../../../app/process/clock.ts';
import { RECALL_MINUTES } from '../../../app/tournaments/clock.ts';
import type { ShownTournament } from '../../../app/tournaments/load.ts';
import type { Say } from '../../../i18n/language.ts';
import type { CallKind } from '../../../store/tables/messages.ts';
import { formatOf } from '../../../tournament/formats.ts';
import { pairingsOf, runningFinal } from '../../../tournament/tournament.ts';
import { myMatchButton } from '../buttons.ts';
import { heading, timeOfDay } from '../markdown.ts';
import { card, pinging, type View } from '../view.ts';
import { viewOf } from './format-views.ts';

interface Call {
  readonly kind: CallKind;
  readonly players: readonly number[];
  readonly isFirstPart: boolean;
}

/** Pings the people whose turn has come. It holds no text of theirs, so no filter can hold it up. */
export function callView(tournament: ShownTournament, call: Call, say: Say): View {
  const { id, play, entrants } = tournament;
  const format = formatOf(tournament);
  const due = play ? format.playing(play) : entrants.map((entrant) => entrant.id);
  const called = due.filter((player) => call.players.includes(player));
  const userOf = (player: number | null): string =>
    entrants.find((entrant) => entrant.id === player)?.userId ?? '';
  const ping = (player: number | null): string => userMention(userOf(player));
  const role = (!play && call.isFirstPart && tournament.ping) || undefined;
  const pairs = (pairingsOf(tournament).at(-1) ?? [])
    .filter((pairing) => called.includes(pairing.players[0] ?? 0))
    .map(({ players: [first, second] }) =>
      say('knockout.versus', { first: ping(first), second: ping(second) }),
    );
  const hasMatches = play && format.matches;
  const view = card({
    lines: hasMatches
      ? [heading(viewOf(tournament).roundName(play, say)), ...pairs]
      : [[role ? roleMention(role) : [], called.map(ping)].flat().join(' ')],
    buttons: hasMatches ? [[myMatchButton(id, say)]] : [],
  });
  return { ...pinging(called.map(userOf), wantedOf(tournament, call.kind, say), view), pingedRole: role };
}

function wantedOf(tournament: ShownTournament, kind: CallKind, say: Say): string {
  const { schedule, seconds, dueAt, now } = tournament;
  if (kind === 'recall') return say('tournament.recall', { minutes: RECALL_MINUTES });
  if (kind === 'call') {
    if (formatOf(tournament).throws) return say('standing.call');
    return say(runningFinal(tournament) ? 'knockout.final-call' : 'knockout.call', { seconds });
  }
  if (!schedule?.calledFor) return say('lobby.open-call');
  const values = {
    minutes: Math.max(Math.round((dueAt - now) / MINUTE), 1),
    time: timeOfDay(schedule.calledFor),
  };
  return say(schedule.calledFor > schedule.startsAt ? 'lobby.late-call' : 'lobby.call', values);
}
