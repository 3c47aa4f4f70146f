import type { ButtonBuilder } from '@discordjs/builders';
import { ButtonStyle } from 'discord.js';
import type { TournamentWithDuels } from '../../../app/tournaments/upkeep.ts';
import type { Say } from '../../../i18n/language.ts';
import { ruleWords } from '../../../i18n/rule-words.ts';
import { MOST_ENTRANTS } from '../../../tournament/tournament.ts';
import { numbered } from '../board.ts';
import { myMatchButton, throwButtons } from '../game-buttons.ts';
import { termsPhrase } from '../phrases.ts';
import { plain } from '../plain.ts';
import { ACCENT, bold, button, card, heading, type Line, relativeTime, small, type View } from '../view.ts';
import { knockoutLines } from './knockout.ts';
import { lastStandingLines } from './last-standing.ts';
import { awardLine, championLine, nameList, tournamentName } from './names.ts';

/** A tournament's one public message, from lobby to champion. */
export function tournamentView(tournament: TournamentWithDuels, say: Say): View {
  const { rules, bestOf, seconds, ending } = tournament;
  const game =
    tournament.format === 'knockout'
      ? termsPhrase(rules, { kind: 'best-of', count: bestOf }, say)
      : plain(ruleWords(rules, say).title);
  return card({
    accent: ending ? (tournament.champion === null ? ACCENT.quiet : ACCENT.won) : ACCENT.neutral,
    lines: [
      heading(tournamentName(tournament, say)),
      small(say('tournament.terms', { game, seconds, host: plain(tournament.host.name) })),
      ...bodyLines(tournament, say),
    ],
    buttons: ending ? [] : buttons(tournament, say),
  });
}

/** People go by their number in the lobby. */
export function withoutUserText(tournament: TournamentWithDuels): TournamentWithDuels {
  const entrants = tournament.entrants.map((entrant, index) => ({ ...entrant, name: `#${index + 1}` }));
  return {
    ...tournament,
    title: null,
    rules: numbered(tournament.rules),
    entrants,
    host: { ...tournament.host, name: '…' },
  };
}

function bodyLines(tournament: TournamentWithDuels, say: Say): Line[] {
  const { play, ending } = tournament;
  if (ending && ending !== 'played-out') return [say(`tournament.${ending}`)];
  if (!play) return lobbyLines(tournament, say);
  const lines =
    play.kind === 'knockout'
      ? knockoutLines(tournament, play, say)
      : lastStandingLines(tournament, play, say);
  return [ending && bold(championLine(tournament, say)), awardLine(tournament, say), ...lines];
}

function lobbyLines(tournament: TournamentWithDuels, say: Say): Line[] {
  const { entrants, format } = tournament;
  return [
    say(`tournament.${format}.how`),
    `\n${bold(say('lobby.count', { count: entrants.length, limit: MOST_ENTRANTS[format] }))}`,
    // Newest first, so that whoever has just joined sees their name.
    nameList(tournament, entrants.map(({ id }) => id).reverse(), say),
    small(say('lobby.expires', { expires: relativeTime(tournament.dueAt ?? 0) })),
  ];
}

function buttons({ id: tournament, play, rules }: TournamentWithDuels, say: Say): ButtonBuilder[][] {
  const cancel = button(say('button.cancel'), { kind: 'cancel-event', tournament });
  if (!play) {
    const join = button(say('button.join'), { kind: 'join', tournament }, ButtonStyle.Success);
    const start = button(say('button.start'), { kind: 'start', tournament }, ButtonStyle.Primary);
    return [[join, button(say('button.leave'), { kind: 'leave', tournament }), start, cancel]];
  }
  const playing =
    play.kind === 'knockout'
      ? [myMatchButton(tournament, say)]
      : throwButtons(rules, say, (choice) => ({
          kind: 'house',
          tournament,
          round: play.played.length + 1,
          choice,
        }));
  return [playing, [button(say('button.remove'), { kind: 'removal', tournament, page: 0 }), cancel]];
}
