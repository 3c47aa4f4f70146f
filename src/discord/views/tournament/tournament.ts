import type { ButtonBuilder } from '@discordjs/builders';
import { ButtonStyle } from 'discord.js';
import type { Scene } from '../../../app/tournaments/upkeep.ts';
import type { Say } from '../../../i18n/language.ts';
import { ruleWords } from '../../../i18n/rule-words.ts';
import { MOST_ENTRANTS } from '../../../tournament/tournament.ts';
import { plain } from '../../plain.ts';
import { numbered } from '../board.ts';
import { myMatchButton, throwButtons } from '../game-buttons.ts';
import { termsPhrase } from '../phrases.ts';
import { ACCENT, bold, button, card, heading, type Line, relativeTime, small, type View } from '../view.ts';
import { knockoutLines } from './knockout.ts';
import { lastStandingLines } from './last-standing.ts';
import { awardLine, championLine, eventName, nameList } from './names.ts';

/** An event's one public message, from lobby to champion. */
export function tournamentView(scene: Scene, say: Say): View {
  const { rules, bestOf, seconds, ending } = scene;
  const game =
    scene.format === 'knockout'
      ? termsPhrase(rules, { kind: 'best-of', count: bestOf }, say)
      : plain(ruleWords(rules, say).title);
  return card({
    accent: ending ? (scene.champion === null ? ACCENT.quiet : ACCENT.won) : ACCENT.neutral,
    lines: [
      heading(eventName(scene, say)),
      small(say('event.terms', { game, seconds, host: plain(scene.host.name) })),
      ...bodyLines(scene, say),
    ],
    buttons: ending ? [] : buttons(scene, say),
  });
}

/** People go by their number in the lobby. */
export function withoutUserText(scene: Scene): Scene {
  const entrants = scene.entrants.map((entrant, index) => ({ ...entrant, name: `#${index + 1}` }));
  return {
    ...scene,
    title: null,
    rules: numbered(scene.rules),
    entrants,
    host: { ...scene.host, name: '…' },
  };
}

function bodyLines(scene: Scene, say: Say): Line[] {
  const { play, ending } = scene;
  if (ending && ending !== 'played-out') return [say(`event.${ending}`)];
  if (!play) return lobbyLines(scene, say);
  const lines =
    play.kind === 'knockout' ? knockoutLines(scene, play, say) : lastStandingLines(scene, play, say);
  return [ending && bold(championLine(scene, say)), awardLine(scene, say), ...lines];
}

function lobbyLines(scene: Scene, say: Say): Line[] {
  const { entrants, format } = scene;
  return [
    say(`event.${format}.how`),
    `\n${bold(say('lobby.count', { count: entrants.length, limit: MOST_ENTRANTS[format] }))}`,
    // Newest first, so that whoever has just joined sees their name.
    nameList(scene, entrants.map(({ id }) => id).reverse(), say),
    small(say('lobby.expires', { expires: relativeTime(scene.dueAt ?? 0) })),
  ];
}

function buttons({ id: tournament, play, rules }: Scene, say: Say): ButtonBuilder[][] {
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
