import { makeCode } from '../../app/referee/codes.ts';
import type { PlayerRecord } from '../../app/referee/record.ts';
import type { Say } from '../../i18n/language.ts';
import { playerAt } from '../../match/game.ts';
import { otherSeat } from '../../match/match.ts';
import { matchOutcome } from '../../match/outcome.ts';
import type { Person } from '../../match/person.ts';
import type { Ruling } from '../../store/tables/rulings.ts';
import { code, heading, relativeTime, small } from './markdown.ts';
import { type NameOf, namesOf } from './names.ts';
import { resultPhrase } from './phrases.ts';
import { card, type View } from './view.ts';

export function recordView(player: Person, { duels, titles }: PlayerRecord, say: Say): View {
  const nameOf = namesOf([
    player,
    ...duels.flatMap(({ duel, seat }) => playerAt(duel, otherSeat(seat)) ?? []),
  ]);
  return card({
    lines: [
      heading(say('referee.matches', { name: nameOf(player) })),
      ...duels.map((seated) => duelLine(seated, nameOf, say)),
      ...titles.map(
        ({ id, endedAt }) =>
          `${code(makeCode({ kind: 'title', id }))} ${say('referee.title')} · ${relativeTime(endedAt)}`,
      ),
      duels.length + titles.length > 0 ? small(say('referee.matches-hint')) : say('referee.nothing'),
    ],
  });
}

export function rulingLogView(rulings: readonly Ruling<Person>[], say: Say): View {
  const nameOf = namesOf(rulings.flatMap(peopleIn));
  return card({
    lines: [
      heading(say('referee.log')),
      ...rulings.map((ruling) => `${rulingLine(ruling, say, nameOf)} ${relativeTime(ruling.at)}`),
      rulings.length === 0 && say('referee.nothing'),
    ],
  });
}

export function rulingLine(ruling: Ruling<Person>, say: Say, nameOf = namesOf(peopleIn(ruling))): string {
  const { action, referee, player, other, game, count } = ruling;
  const names = { referee: nameOf(referee), player: nameOf(player), other: other ? nameOf(other) : '' };
  const match = code(makeCode({ kind: action === 'void-title' ? 'title' : 'duel', id: game ?? 0 }));
  return say(`ruling.${action}`, { ...names, count, match });
}

function peopleIn({ referee, player, other }: Ruling<Person>): Person[] {
  return other ? [referee, player, other] : [referee, player];
}

function duelLine({ duel, seat }: PlayerRecord['duels'][number], nameOf: NameOf, say: Say): string {
  const { id, match, changes, ratedStatus, endedAt } = duel;
  const outcome = matchOutcome(match, seat) ?? (match.ending ? 'abandoned' : 'running');
  const result = resultPhrase(
    outcome,
    match,
    seat,
    nameOf(playerAt(duel, otherSeat(seat)) ?? duel.player),
    say,
  );
  const rating = changes
    ? say('referee.change', { ...changes[seat] })
    : say(ratedStatus === 'rated' && !match.ending ? 'duel.rated' : 'duel.unrated');
  const facts = [result, rating, ...(endedAt === null ? [] : [relativeTime(endedAt)])];
  return `${code(makeCode({ kind: 'duel', id }))} ${facts.join(' · ')}`;
}
