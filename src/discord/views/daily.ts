import { ButtonStyle } from 'discord.js';
import type { Say } from '../../i18n/language.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import { listed, periodName } from '../../i18n/wording.ts';
import { DAILY_ROUNDS, dailyScore, runAfter, startOf } from '../../match/daily.ts';
import type { DailyGame } from '../../match/game.ts';
import { type BySeat, type Round, roundInPlay, roundsPlayed } from '../../match/match.ts';
import { roundOutcome } from '../../match/outcome.ts';
import { CIRCLE, type Habit, STEPS, writeHabit } from '../../opponents/rivals/habit.ts';
import { KINDS, rivalOn } from '../../opponents/rivals/rivals.ts';
import { CLASSIC } from '../../rules/built-in.ts';
import { ALL_TIME, dateOf } from '../../stats/period.ts';
import { shortcuts, throwButtons } from './buttons.ts';
import { leaderboardId } from './leaderboard.ts';
import { bold, heading, large, small, timeOfDay } from './markdown.ts';
import { roundLines, sideLines, soloAccent, tallyPhrase } from './match-lines.ts';
import { withNames } from './names.ts';
import { OUTCOME_MARKS, sealLine } from './phrases.ts';
import { ACCENT, button, card, type Line, type View } from './view.ts';

const GRID_WIDTH = 10;

export function dailyBoard(game: DailyGame, names: BySeat<string>, say: Say): View {
  const { id, match, nonce } = game;
  const proof = button(say('button.proof'), { kind: 'proof', game: id });
  if (match.ending) {
    const share = button(say('button.share'), { kind: 'share', game: id }, ButtonStyle.Primary);
    const ranks = button(say('button.ranks'), leaderboardId('daily', ALL_TIME));
    return card({
      accent: accentOf(game),
      lines: endingLines(game, names, say),
      buttons: [[share, ...(game.server ? [ranks] : []), proof]],
    });
  }
  const [, sealed] = match.locked;
  const round = roundInPlay(match);
  return card({
    accent: soloAccent(match),
    lines: [
      ...(match.lastRound ? playLines(game, names, say) : welcomeLines(game, say)),
      sealed && nonce && sealLine(sealed, nonce),
    ],
    buttons: [
      throwButtons(match.rules, say, (choice) => ({ kind: 'throw', game: id, round, choice })),
      [proof],
    ],
  });
}

/** It gives away no throw, and nothing of the habit. */
export function sharedDailyView(game: DailyGame, rounds: readonly Round[], say: Say): View {
  const { player, daily, match } = game;
  const marks = Array.from({ length: DAILY_ROUNDS }, (_, index) => {
    const round = rounds[index];
    return `${OUTCOME_MARKS[(round && roundOutcome(round, 0)) || 'abandoned']}${(index + 1) % GRID_WIDTH === 0 ? '\n' : ''}`;
  });
  const { name: rival, face } = rivalOn(daily.day);
  return withNames([player], (nameOf) =>
    card({
      accent: accentOf(game),
      lines: [
        heading(`${face} ${say('daily.shared', { name: nameOf(player), score: dailyScore(match), rival })}`),
        marks.join('').trim(),
        tallyPhrase(match, say),
        small([titleOf(daily.day, say), runPhrase(game, say)].filter(Boolean).join(' · ')),
      ],
      buttons: [shortcuts(['daily'], say)],
    }),
  );
}

function titleOf(day: number, say: Say): string {
  return say('daily.title', { date: periodName(dateOf(startOf(day)), say) });
}

function accentOf({ match }: DailyGame): number {
  return [ACCENT.lost, ACCENT.quiet, ACCENT.won][Math.sign(dailyScore(match)) + 1] ?? ACCENT.quiet;
}

function welcomeLines({ daily: { day, habit, nonce } }: DailyGame, say: Say): Line[] {
  const { name: rival, face, kind } = rivalOn(day);
  return [
    heading(`${face} ${titleOf(day, say)}`),
    say('daily.welcome', { rival, rounds: DAILY_ROUNDS }),
    bold(say('daily.hint', { hint: say(`hint.${kind}`) })),
    small(say('daily.until', { time: timeOfDay(startOf(day + 1)) })),
    `${sealLine(writeHabit(habit), nonce)} ${say('daily.habit-seal')}`,
  ];
}

function playLines({ match, daily }: DailyGame, names: BySeat<string>, say: Say): Line[] {
  return [
    ...roundLines(match, names, say),
    ...sideLines(match, names, true, say),
    small(`${roundsPlayed(match)}/${DAILY_ROUNDS} · ${say(`hint.${rivalOn(daily.day).kind}`)}`),
    small(tallyPhrase(match, say)),
  ];
}

function endingLines(game: DailyGame, names: BySeat<string>, say: Say): Line[] {
  const { match, daily } = game;
  const { name: rival, face, kind } = rivalOn(daily.day);
  const unplayed = DAILY_ROUNDS - roundsPlayed(match);
  const [, lastRound] = roundLines(match, names, say);
  return [
    large(`${face} ${say('daily.score', { score: dailyScore(match), rival })}`),
    unplayed > 0 ? say('daily.unplayed', { unplayed }) : small(lastRound ?? ''),
    habitSentence(daily.habit, rival, say),
    small(say('daily.programs', { careful: KINDS[kind].careful })),
    small(tallyPhrase(match, say)),
    small(
      [runPhrase(game, say), say('daily.next', { time: timeOfDay(startOf(daily.day + 1)) })]
        .filter(Boolean)
        .join(' · '),
    ),
  ];
}

function runPhrase({ daily, match }: DailyGame, say: Say): Line {
  const days = runAfter(daily, match);
  return days > 0 && say('daily.run', { days });
}

function habitSentence({ basis, particulars }: Habit, rival: string, say: Say): string {
  const { name } = ruleWords(CLASSIC, say);
  const stepPhrase = (word: string): string => say(`habit.${STEPS.find((step) => step === word) ?? 'stay'}`);
  const [first = '', second = '', third = ''] = particulars.map(basis === 'result' ? stepPhrase : name);
  // The order in which an `own` habit goes round, starting from rock.
  const circle = [CIRCLE[0], particulars[0], particulars[CIRCLE.indexOf(particulars[0] ?? '')]].flatMap(
    (id) => id ?? [],
  );
  const throws = basis === 'result' ? '' : listed((basis === 'own' ? circle : particulars).map(name), say);
  return say(`habit.${basis}`, { rival, first, second, third, throws });
}
