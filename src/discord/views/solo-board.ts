import type { Say } from '../../i18n/language.ts';
import { paragraph } from '../../i18n/lists.ts';
import type { SoloGame } from '../../match/game.ts';
import { type BySeat, isUsedUp, leader, type Match, roundInPlay, roundsPlayed } from '../../match/match.ts';
import { isWinWithheld } from '../../match/outcome.ts';
import { opening, seal } from '../../opponents/seal.ts';
import { isBalanced } from '../../rules/rule-set.ts';
import { gameButtons } from './game-buttons.ts';
import { roundLines, scoreLine, summaryLine } from './match-lines.ts';
import { goalPhrase, termsPhrase } from './phrases.ts';
import { plain } from './plain.ts';
import { ACCENT, bold, card, code, heading, type Line, small, type View } from './view.ts';

export function soloBoard(game: SoloGame, say: Say): View {
  const { match } = game;
  const names: BySeat<string> = [plain(game.player.name), say(`computer.${game.computer}`)];
  const isUnderWay = match.lastRound !== null;
  return card({
    accent: accentOf(match),
    lines: [
      heading(termsPhrase(match.rules, match.format, say)),
      isUnderWay && scoreLine(match, names),
      !isUnderWay &&
        !match.ending &&
        paragraph([say(`board.welcome.${game.computer}`, { name: names[0] }), goalPhrase(match.format, say)]),
      ...roundLines(match, names, say),
      isUnderWay && totalsLine(match, say),
      ...endingLines(match, names, say),
      game.computer === 'reader' && isUnderWay && !match.ending && small(say('reader.learns')),
      game.computer === 'reader' &&
        match.lastRound &&
        isUsedUp(match.lastRound) &&
        small(say('reader.used-up')),
      !isUnderWay && !isBalanced(match.rules) && small(say('rules.unbalanced')),
      ...sealLines(game, say),
    ],
    buttons: gameButtons(game, say),
  });
}

function accentOf({ ending, score }: Match): number {
  if (!ending) return ACCENT.neutral;
  const winner = ending.winner ?? leader(score);
  return winner === null ? ACCENT.quiet : ([ACCENT.won, ACCENT.lost] as const)[winner];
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
  if (!match.ending) return [];
  if (roundsPlayed(match) === 0) return [say('ending.called-off')];
  return [
    `\n${bold(verdict(match, names, say))}`,
    summaryLine(match, names, say),
    isWinWithheld(match) && say('ending.win-withheld'),
  ];
}

function verdict({ ending, score }: Match, [name, computer]: BySeat<string>, say: Say): string {
  if (ending?.reason === 'resigned') return say('ending.resigned', { loser: name, winner: computer });
  if (ending?.reason === 'decided') return say('ending.decided', { winner: name });
  if (ending?.reason === 'forfeit') return say('ending.left', { winner: computer });
  const ahead = leader(score);
  if (ahead === null) return say('ending.even', { name });
  return say(ahead === 0 ? 'ending.master' : 'ending.computer-better', { name });
}

function sealLines({ match, computer, nonce, lastNonce }: SoloGame, say: Say): Line[] {
  const lines: string[] = [];
  const last = match.lastRound;
  if (last?.throws[1] && lastNonce) {
    lines.push(
      say('board.opened', { round: last.number, opening: code(opening(last.throws[1], lastNonce)) }),
    );
  }
  const [, sealed] = match.locked;
  // The reader's unplayed throw stays shut: it would hint at its first throw of the next game.
  if (sealed && nonce && !(match.ending && computer === 'reader')) {
    const round = roundInPlay(match);
    lines.push(
      match.ending
        ? say('board.opened-unplayed', { round, opening: code(opening(sealed, nonce)) })
        : say('board.sealed', { round, seal: code(seal(sealed, nonce)) }),
    );
  }
  return lines.map(small);
}
