import { ButtonStyle, channelMention } from 'discord.js';
import type { Home } from '../../app/home.ts';
import type { Official } from '../../app/tournaments/official.ts';
import type { Say } from '../../i18n/language.ts';
import { NO_SERVER, playerAt, seatOf } from '../../match/game.ts';
import { otherSeat, roundInPlay } from '../../match/match.ts';
import { rivalOn } from '../../opponents/rivals/rivals.ts';
import { setUpButton, shortcuts } from './buttons.ts';
import { bold, heading, relativeTime, small } from './markdown.ts';
import { withNames } from './names.ts';
import { nextNightLine } from './tournament/nights.ts';
import { type Button, button, card, type View } from './view.ts';

/** More would push the first off a phone's screen. */
const MOST_DUELS_LISTED = 2;

/** For everyone, and for ever, so it says nothing that changes. */
export function panelView(isInServer: boolean, say: Say): View {
  return card({
    lines: [heading(say('help.title')), say('help.buttons'), small(say('help.more'))],
    buttons: [shortcuts(isInServer ? ['daily', 'night'] : ['daily'], say), gameShortcuts(say)],
  });
}

export function homeView(home: Home, viewer: Official, say: Say): View {
  const { duels, daily, night } = home;
  const isInServer = viewer.server !== NO_SERVER;
  const listed = duels.slice(0, MOST_DUELS_LISTED).flatMap(({ duel, dueAt }) => {
    const opponent = playerAt(duel, otherSeat(seatOf(duel, viewer.userId) ?? 0));
    return opponent ? { opponent, deadline: relativeTime(dueAt) } : [];
  });
  const more = duels.length - listed.length;
  const isDailyFirst = duels.length === 0 && daily.state !== 'used';
  return withNames(
    listed.map(({ opponent }) => opponent),
    (nameOf) =>
      card({
        lines: [
          heading(say('home.title')),
          ...listed.map(
            ({ opponent, deadline }) => `⚔️ ${say('home.duel', { name: bold(nameOf(opponent)), deadline })}`,
          ),
          more > 0 && small(say('home.more-duels', { count: more })),
          `📅 ${dailyPhrase(home, say)}`,
          night &&
            `🌙 ${night.play ? say('home.night-on', { channel: channelMention(night.channel) }) : nextNightLine(night, say)}`,
          `\n${say('help.commands').split('\n').map(small).join('\n')}`,
        ],
        buttons: [
          [
            ...(duels.length > 0
              ? [
                  button(
                    say('button.throw'),
                    { kind: 'resume', after: home.resumeAfter },
                    ButtonStyle.Primary,
                    '⚔️',
                  ),
                ]
              : []),
            ...shortcuts(['daily'], say, isDailyFirst ? ButtonStyle.Primary : ButtonStyle.Secondary).map(
              (one) => (daily.state === 'used' ? { ...one, label: say('button.your-daily') } : one),
            ),
            ...shortcuts(isInServer ? ['night'] : [], say, ButtonStyle.Secondary),
          ],
          [...gameShortcuts(say), ...(isInServer && viewer.isManager && !night ? [setUpButton(say)] : [])],
        ],
      }),
  );
}

function gameShortcuts(say: Say): Button[] {
  return shortcuts(['solo', 'reader', 'challenge', 'stats'], say, ButtonStyle.Secondary);
}

function dailyPhrase({ daily, today }: Home, say: Say): string {
  if (daily.state === 'open') return say('home.daily-open', { round: roundInPlay(daily.game.match) });
  const rival = rivalOn(today).name;
  if (daily.state === 'unplayed') return say('home.daily-new', { rival });
  const score = daily.game?.daily.score ?? null;
  return score === null ? say('daily.used') : say('home.daily-done', { score, rival });
}
