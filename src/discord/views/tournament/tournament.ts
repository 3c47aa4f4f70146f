import { roleMention } from 'discord.js';
import type { App } from '../../../app/app.ts';
import { owedCalls } from '../../../app/tournaments/calls.ts';
import { loadShownTournament, type ShownTournament } from '../../../app/tournaments/load.ts';
import type { Say } from '../../../i18n/language.ts';
import { ruleWords } from '../../../i18n/rule-words.ts';
import { isErased } from '../../../match/person.ts';
import { nightAfter, QUIET_NIGHTS_BEFORE_STOP } from '../../../schedule/schedule.ts';
import { idOf } from '../../../store/subject.ts';
import { callKindOf } from '../../../store/tables/messages.ts';
import { formatOf } from '../../../tournament/formats.ts';
import { winsPrize } from '../../../tournament/tournament.ts';
import { myMatchButton, throwButtons } from '../buttons.ts';
import type { Drawing, Wanted } from '../drawing.ts';
import { bold, dateAndTime, heading, plain, small } from '../markdown.ts';
import { noticeLine } from '../notices.ts';
import { termsPhrase } from '../phrases.ts';
import { ACCENT, type Button, button, card, type Illustration, type Line, type View } from '../view.ts';
import { callView } from './call.ts';
import { viewOf } from './format-views.ts';
import { lobbyButtons, lobbyLines } from './lobby.ts';
import { awardLine, championLine, filterProof, type NamedTournament, tournamentName } from './names.ts';

export function tournamentDrawing(
  app: App,
  { subject, slot, pings, reposts }: Wanted,
  say: Say,
): Drawing | null {
  const tournament = loadShownTournament(app, idOf(subject));
  const { id, ending, play } = tournament;
  const common = { mustBePosted: reposts > 0, isUrgent: true, isLast: ending !== null && !play };
  const kind = callKindOf(slot);
  if (kind) {
    const call = { kind, players: pings, isFirstPart: slot.endsWith('-0') };
    return ending ? null : { ...common, view: callView(tournament, call, say) };
  }
  if (slot === 'result') {
    const result = resultView(tournament, say);
    return result && { ...common, ...result };
  }
  const mustWait = common.mustBePosted && !ending && owedCalls(app, id).length > 0;
  return { ...common, mustWait, view: tournamentView(tournament, say) };
}

/** A tournament's one public message, from lobby to champion. */
function tournamentView(tournament: ShownTournament, say: Say): View {
  return filterProof(tournament, (shown) => {
    const { rules, bestOf, seconds, ending, schedule, host } = shown;
    const hosted = !schedule && !isErased(host) && say('tournament.host', { host: shown.nameOf(host) });
    const game = formatOf(shown).matches
      ? termsPhrase(rules, { kind: 'best-of', count: bestOf }, say)
      : plain(ruleWords(rules, say).title);
    return card({
      accent: accentOf(shown),
      lines: [
        heading(tournamentName(shown, say)),
        small([say('tournament.terms', { game, seconds }), hosted].filter(Boolean).join(' · ')),
        ...bodyLines(shown, say),
        seriesLine(shown, say),
      ],
      buttons: ending ? [shown.play ? houseButtons(shown, say) : []] : buttons(shown, say),
    });
  });
}

function resultView(
  tournament: ShownTournament,
  say: Say,
): { view: View; illustration: Illustration } | null {
  const [{ result }, { play }] = [viewOf(tournament), tournament];
  if (!result || !play) return null;
  const view = filterProof(tournament, (shown) =>
    card({
      accent: accentOf(shown),
      lines: [
        heading(tournamentName(shown, say)),
        ...championLines(shown, say),
        ...result.lines(shown, play, say),
      ],
    }),
  );
  return { view, illustration: result.illustration(tournament, play, say) };
}

function accentOf({ ending, champion }: ShownTournament): number {
  if (!ending) return ACCENT.neutral;
  return champion === null ? ACCENT.quiet : ACCENT.won;
}

function bodyLines(tournament: NamedTournament, say: Say): Line[] {
  const { play, ending, schedule } = tournament;
  if (ending && ending !== 'played-out')
    return [schedule && `📅 ${dateAndTime(schedule.startsAt)}`, say(`tournament.${ending}`)];
  if (!play) return ending ? championLines(tournament, say) : lobbyLines(tournament, say);
  return [
    ...(ending ? championLines(tournament, say) : []),
    ...viewOf(tournament).lines(tournament, play, say),
  ];
}

function championLines(tournament: NamedTournament, say: Say): Line[] {
  return [bold(championLine(tournament, say)), prizeLine(tournament, say), awardLine(tournament, say)];
}

function prizeLine(tournament: ShownTournament, say: Say): Line {
  const { prize, prizeTrouble, isPrizeLapsed } = tournament;
  if (!prize) return null;
  const role = roleMention(prize);
  if (!winsPrize(tournament)) return small(say('prize.not-won', { role }));
  if (isPrizeLapsed) return small(say('prize.lapsed', { role }));
  return prizeTrouble ? noticeLine(prizeTrouble, prize, say) : `🏅 ${say('prize.won', { role })}`;
}

function seriesLine({ schedule, ending, endedAt }: ShownTournament, say: Say): Line {
  if (!schedule?.series || endedAt === null) return null;
  const { series, startsAt } = schedule;
  if (series.stop === null)
    return ending === 'skipped' && nightAfter(series, startsAt) <= endedAt && say('series.more-skipped');
  return series.stop !== 'unreachable' && say(`series.${series.stop}`, { nights: QUIET_NIGHTS_BEFORE_STOP });
}

function buttons(shown: ShownTournament, say: Say): Button[][] {
  const { id: tournament, play, rules } = shown;
  if (!play) return [lobbyButtons(shown, say)];
  const format = formatOf(shown);
  const round = format.round(play);
  return [
    format.matches ? [myMatchButton(tournament, say)] : [],
    format.throws ? throwButtons(rules, say, (choice) => ({ kind: 'house', tournament, round, choice })) : [],
    [
      ...houseButtons(shown, say),
      button(say('button.remove'), { kind: 'removal', tournament, page: 0 }),
      button(say('button.cancel'), { kind: 'cancel-event', tournament }),
    ],
  ];
}

function houseButtons(shown: ShownTournament, say: Say): Button[] {
  const { id: tournament } = shown;
  if (!formatOf(shown).throws) return [];
  return [
    button(say('button.fate'), { kind: 'fate', tournament }),
    button(say('button.proof'), { kind: 'house-proof', tournament }),
  ];
}
