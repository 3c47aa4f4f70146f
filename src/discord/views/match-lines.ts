import type { Say } from '../../i18n/language.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import { type BySeat, type Match, otherSeat, roundsPlayed } from '../../match/match.ts';
import { throwPhrase } from './phrases.ts';
import { plain } from './plain.ts';
import { bold } from './view.ts';

// What solo boards and duel boards say alike. Names come already escaped.

export function scoreLine({ score }: Match, names: BySeat<string>): string {
  return bold(`${names[0]} ${score.wins[0]} – ${score.wins[1]} ${names[1]}`);
}

export function roundLines({ rules, lastRound }: Match, names: BySeat<string>, say: Say): string[] {
  if (!lastRound) return [];
  const { number, winner } = lastRound;
  const [first, second] = lastRound.throws;
  if (second === null) return [];
  const values = {
    round: number,
    first: names[0],
    second: names[1],
    secondThrow: throwPhrase(rules, second, say),
  };
  if (first === null) return [say('board.round-used-up', values)];
  const thrown = say('board.round', { firstThrow: throwPhrase(rules, first, say), ...values });
  if (winner === null) return [thrown, say('board.round-drawn')];
  const throws = [first, second] as const;
  const saying = plain(ruleWords(rules, say).saying(throws[winner], throws[otherSeat(winner)]));
  return [thrown, say('board.round-won', { saying, name: names[winner] })];
}

export function summaryLine(match: Match, [first, second]: BySeat<string>, say: Say): string {
  const { wins, draws } = match.score;
  const played = roundsPlayed(match);
  return say('ending.summary', { first, second, firstWins: wins[0], secondWins: wins[1], draws, played });
}
