import type { Say } from '../../i18n/language.ts';
import type { Duel } from '../../match/game.ts';
import { type BySeat, type Ending, otherSeat, roundInPlay, SEATS } from '../../match/match.ts';
import { PAIR_WINDOW_HOURS, RATED_PER_PAIR } from '../../rating/ladder.ts';
import { plain } from '../plain.ts';
import { gameButtons } from './game-buttons.ts';
import { roundLines, scoreLine, summaryLine } from './match-lines.ts';
import { goalPhrase, termsPhrase } from './phrases.ts';
import { ACCENT, bold, card, heading, type Line, relativeTime, small, type View } from './view.ts';

/** Reads whether a seat has locked a throw, and never which. */
export function duelBoard(duel: Duel, say: Say): View {
  const { match } = duel;
  const { ending } = match;
  const names = [plain(duel.player.name), plain(duel.opponent?.name ?? '')] as const;
  return card({
    accent: ending ? (ending.winner === null ? ACCENT.quiet : ACCENT.won) : ACCENT.neutral,
    lines: [
      heading(termsPhrase(match.rules, match.format, say)),
      scoreLine(match, names),
      !match.lastRound && !ending && goalPhrase(match.format, say),
      ...roundLines(match, names, say),
      ...(ending ? endingLines(duel, ending, names, say) : turnLines(duel, names, say)),
    ],
    buttons: gameButtons(duel, say),
  });
}

export function stakesLine({ stakes }: Duel, say: Say): string {
  return small(say(`stakes.${stakes}`, { cap: RATED_PER_PAIR, hours: PAIR_WINDOW_HOURS }));
}

function turnLines(duel: Duel, names: BySeat<string>, say: Say): Line[] {
  const { match } = duel;
  const ready = SEATS.find((seat) => match.locked[seat] !== null);
  const values = { round: roundInPlay(match), deadline: relativeTime(duel.dueAt ?? 0) };
  const turn =
    ready === undefined
      ? say('duel.both-to-throw', values)
      : say('duel.one-to-throw', { ...values, ready: names[ready], waiting: names[otherSeat(ready)] });
  return [`\n${turn}`, stakesLine(duel, say)];
}

function endingLines(duel: Duel, ending: Ending, names: BySeat<string>, say: Say): Line[] {
  const { match, rematchAsker } = duel;
  return [
    `\n${bold(verdict(ending, names, say))}`,
    (match.lastRound?.number ?? 0) > 1 && summaryLine(match, names, say),
    ...ratingLines(duel, names, say),
    rematchAsker !== null && say('duel.rematch-asked', { name: names[rematchAsker] }),
  ];
}

function verdict({ reason, winner }: Ending, names: BySeat<string>, say: Say): string {
  if (winner === null) {
    return say(reason === 'abandoned' || reason === 'called-off' ? `ending.${reason}` : 'ending.level');
  }
  const values = { winner: names[winner], loser: names[otherSeat(winner)] };
  return say(reason === 'resigned' || reason === 'forfeit' ? `ending.${reason}` : 'ending.won', values);
}

function ratingLines(duel: Duel, names: BySeat<string>, say: Say): Line[] {
  const { changes } = duel;
  if (duel.isVoided) return [small(say('stakes.voided'))];
  if (!changes) return [duel.stakes !== 'rated' && stakesLine(duel, say)];
  const sides = SEATS.map((seat) => say('duel.rating-change', { name: names[seat], ...changes[seat] }));
  return [small(say('duel.ratings', { sides: sides.join(' · ') }))];
}
