import { makeCode } from '../../app/referee/codes.ts';
import type { PlayerRecord } from '../../app/referee/record.ts';
import type { Say } from '../../i18n/language.ts';
import { playerAt } from '../../match/game.ts';
import { otherSeat } from '../../match/match.ts';
import { matchOutcome } from '../../match/outcome.ts';
import type { Ruling } from '../../store/rulings.ts';
import { plain } from './plain.ts';
import { card, code, heading, relativeTime, small, type View } from './view.ts';

export function recordView(name: string, { duels, titles }: PlayerRecord, say: Say): View {
  return card({
    lines: [
      heading(say('referee.matches', { name: plain(name) })),
      ...duels.map((seated) => duelLine(seated, say)),
      ...titles.map(
        ({ id, endedAt }) =>
          `${code(makeCode({ kind: 'title', id }))} ${say('referee.title')} · ${relativeTime(endedAt)}`,
      ),
      duels.length + titles.length > 0 ? small(say('referee.matches-hint')) : say('referee.nothing'),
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
  const match = code(makeCode({ kind: action === 'void-title' ? 'title' : 'duel', id: game ?? 0 }));
  return say(`ruling.${action}`, { ...names, count, match });
}

function duelLine({ duel, seat }: PlayerRecord['duels'][number], say: Say): string {
  const { id, match, changes, ratedStatus, endedAt } = duel;
  const { wins } = match.score;
  const result = say(`referee.${matchOutcome(match, seat) ?? (match.ending ? 'abandoned' : 'running')}`, {
    score: `${wins[seat]}–${wins[otherSeat(seat)]}`,
    name: plain(playerAt(duel, otherSeat(seat))?.name ?? ''),
  });
  const rating = changes
    ? say('referee.change', { ...changes[seat] })
    : say(ratedStatus === 'rated' && !match.ending ? 'referee.rated' : 'referee.unrated');
  const facts = [result, rating, ...(endedAt === null ? [] : [relativeTime(endedAt)])];
  return `${code(makeCode({ kind: 'duel', id }))} ${facts.join(' · ')}`;
}
