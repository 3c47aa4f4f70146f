import { matchCode, type PastDuel } from '../../app/referee.ts';
import type { Say } from '../../i18n/language.ts';
import { playerAt } from '../../match/game.ts';
import { otherSeat } from '../../match/match.ts';
import type { Ruling } from '../../store/rulings.ts';
import { plain } from '../plain.ts';
import { card, code, heading, relativeTime, small, type View } from './view.ts';

export function recentDuelsView(name: string, duels: readonly PastDuel[], say: Say): View {
  return card({
    lines: [
      heading(say('referee.matches', { name: plain(name) })),
      ...duels.map((past) => duelLine(past, say)),
      duels.length > 0 ? small(say('referee.matches-hint')) : say('referee.nothing'),
    ],
  });
}

export function rulingLogView(rulings: readonly Ruling<string>[], say: Say): View {
  return card({
    lines: [
      heading(say('referee.log')),
      ...rulings.map((ruling) => `${rulingLine(ruling, say)} ${relativeTime(ruling.at)}`),
      rulings.length === 0 && say('referee.nothing'),
    ],
  });
}

export function rulingLine(
  { action, referee, player, other, game, count }: Ruling<string>,
  say: Say,
): string {
  const names = { referee: plain(referee), player: plain(player), other: plain(other ?? '') };
  return say(`ruling.${action}`, { ...names, count, match: code(matchCode(game ?? 0)) });
}

function duelLine({ duel, seat, outcome, endedAt }: PastDuel, say: Say): string {
  const { wins } = duel.match.score;
  const result = say(`referee.${outcome ?? 'abandoned'}`, {
    score: `${wins[seat]}–${wins[otherSeat(seat)]}`,
    name: plain(playerAt(duel, otherSeat(seat))?.name ?? ''),
  });
  const stakes = duel.changes ? say('referee.change', { ...duel.changes[seat] }) : say('referee.unrated');
  return `${code(matchCode(duel.id))} ${result} · ${stakes} · ${relativeTime(endedAt)}`;
}
