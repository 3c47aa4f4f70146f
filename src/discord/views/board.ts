import type { ButtonBuilder } from '@discordjs/builders';
import { ButtonStyle } from 'discord.js';
import type { Say } from '../../i18n/language.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import type { Game } from '../../match/game.ts';
import { type BySeat, leader, type Match, otherSeat, roundInPlay, roundsPlayed } from '../../match/match.ts';
import { isWinWithheld } from '../../match/outcome.ts';
import { opening, seal } from '../../opponents/seal.ts';
import { plain } from '../plain.ts';
import { goalPhrase, termsPhrase, throwButtons, throwPhrase } from './phrases.ts';
import { ACCENT, bold, button, card, code, heading, type Line, small, type View } from './view.ts';

export function boardView(game: Game, say: Say): View {
  const { match } = game;
  const names: BySeat<string> = [plain(game.player.name), say('computer.random')];
  const isUnderWay = match.lastRound !== null;
  return card({
    accent: accentOf(match),
    lines: [
      heading(termsPhrase(match.rules, match.format, say)),
      isUnderWay && bold(`${names[0]} ${match.score.wins[0]} – ${match.score.wins[1]} ${names[1]}`),
      !isUnderWay &&
        !match.ending &&
        `${say('board.welcome', { name: names[0] })} ${goalPhrase(match.format, say)}`,
      ...roundLines(match, names, say),
      isUnderWay && totalsLine(match, say),
      ...endingLines(match, names, say),
      ...sealLines(game, say),
    ],
    buttons: buttons(game, say),
  });
}

function accentOf({ ending, score }: Match): number {
  if (!ending) return ACCENT.neutral;
  const winner = ending.winner ?? leader(score);
  return winner === null ? ACCENT.quiet : ([ACCENT.won, ACCENT.lost] as const)[winner];
}

function roundLines({ rules, lastRound }: Match, names: BySeat<string>, say: Say): Line[] {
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
  const thrown = say('board.round', { ...values, firstThrow: throwPhrase(rules, first, say) });
  if (winner === null) return [thrown, say('board.round-drawn')];
  const throws = [first, second] as const;
  const saying = plain(ruleWords(rules, say).saying(throws[winner], throws[otherSeat(winner)]));
  return [thrown, say('board.round-won', { saying, name: names[winner] })];
}

function totalsLine(match: Match, say: Say): string {
  const { wins, draws, usedUp } = match.score;
  const tally = say('tally', { won: wins[0], lost: wins[1], drawn: draws });
  return say(usedUp > 0 ? 'board.totals-used-up' : 'board.totals', {
    tally,
    usedUp,
    played: roundsPlayed(match),
  });
}

function endingLines(match: Match, names: BySeat<string>, say: Say): Line[] {
  const { ending, score } = match;
  if (!ending) return [];
  if (roundsPlayed(match) === 0) return [say('ending.called-off')];
  const summary = say('ending.summary', {
    first: names[0],
    second: names[1],
    firstWins: score.wins[0],
    secondWins: score.wins[1],
    draws: score.draws,
    played: roundsPlayed(match),
  });
  return [
    `\n${bold(verdict(match, names, say))}`,
    summary,
    isWinWithheld(match) && say('ending.win-withheld'),
  ];
}

function verdict({ ending, score }: Match, [name, computer]: BySeat<string>, say: Say): string {
  if (ending?.reason === 'resigned') return say('ending.resigned', { loser: name, winner: computer });
  if (ending?.reason === 'forfeit') return say('ending.left', { winner: computer });
  const ahead = leader(score);
  if (ahead === null) return say('ending.even', { name });
  return say(ahead === 0 ? 'ending.master' : 'ending.computer-better', { name });
}

function sealLines({ match, nonce, lastNonce }: Game, say: Say): Line[] {
  const lines: string[] = [];
  const last = match.lastRound;
  if (last?.throws[1] && lastNonce) {
    lines.push(
      say('board.opened', { round: last.number, opening: code(opening(last.throws[1], lastNonce)) }),
    );
  }
  const [, sealed] = match.locked;
  if (sealed && nonce) {
    const round = roundInPlay(match);
    lines.push(
      match.ending
        ? say('board.opened-unplayed', { round, opening: code(opening(sealed, nonce)) })
        : say('board.sealed', { round, seal: code(seal(sealed, nonce)) }),
    );
  }
  return lines.map(small);
}

function buttons({ id: game, match }: Game, say: Say): ButtonBuilder[][] {
  const rules = button(say('button.rules'), { kind: 'rules', game });
  if (match.ending)
    return [[button(say('button.rematch'), { kind: 'rematch', game }, ButtonStyle.Primary), rules]];
  const round = roundInPlay(match);
  const stop = match.format.kind === 'open' ? 'finish' : 'resign';
  return [
    throwButtons(match.rules, say, (choice) => ({ kind: 'throw', game, round, choice })),
    [rules, button(say(`button.${stop}`), { kind: stop, game, round })],
  ];
}
