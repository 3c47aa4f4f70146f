import { ButtonStyle } from 'discord.js';
import type { App } from '../../app/app.ts';
import { dueAtOf } from '../../app/deadlines/clocks.ts';
import { loadSettle } from '../../app/settles/play.ts';
import type { Say } from '../../i18n/language.ts';
import { ruleWords } from '../../i18n/rule-words.ts';
import { listed } from '../../i18n/wording.ts';
import type { RuleSet, ThrowId } from '../../rules/rule-set.ts';
import {
  isUnderWay,
  MOST_SETTLERS,
  ROUNDS_BEFORE_LOTS,
  type SettleEnding,
  type SettleRound,
  scoreOf,
  throwersOf,
  yetToThrow,
} from '../../settle/play.ts';
import type { Settle } from '../../settle/settle.ts';
import { idOf } from '../../store/subject.ts';
import { numbered } from './board.ts';
import { throwButtons } from './buttons.ts';
import type { Drawing, Wanted } from './drawing.ts';
import { bold, heading, large, plain, relativeTime, small, timeOfDay } from './markdown.ts';
import { mention, type NameOf, namesOf } from './names.ts';
import { throwPhrase } from './phrases.ts';
import { ACCENT, type Button, button, card, type Line, pinging, type View } from './view.ts';

/** Twelve of them, escaped, have to fit the 2,000 characters of a ping, and in every round the 4,000 of an ending. */
const LONGEST_NAME = { usual: 20, many: 10 };
const MANY_ROUNDS = 4;

const BY_LOT = '🎲';

type Group = { choice: ThrowId; score: number; names: string };
/** `absent` are marked. */
type Names = (players: readonly number[], absent?: readonly number[]) => string;

/** Reads who has thrown in the round in play, and never what. */
export function settleDrawing(app: App, { subject, pings }: Wanted, say: Say): Drawing {
  const [settle, dueAt] = [loadSettle(app, idOf(subject)), dueAtOf(app, subject)];
  const { play, people, rules } = settle;
  const view = {
    ...draw(
      settle,
      dueAt,
      namesOf(people, LONGEST_NAME[play.played.length > MANY_ROUNDS ? 'many' : 'usual']),
      say,
    ),
    withoutUserText: () => draw({ ...settle, purpose: null, rules: numbered(rules) }, dueAt, mention, say),
  };
  const mustBePosted = !play.ending && yetToThrow(play).some((player) => pings.includes(player));
  return { view, mustBePosted, payer: settle.starter.userId, isUrgent: true, isLast: play.ending !== null };
}

function draw(settle: Settle, dueAt: number, nameOf: NameOf, say: Say): View {
  const { play, people, purpose, starter } = settle;
  const peopleOf = (players: readonly number[]): typeof people =>
    people.filter(({ id }) => players.includes(id));
  const names: Names = (players, absent = []) =>
    listed(
      peopleOf(players).map((person) => nameOf(person) + (absent.includes(person.id) ? BY_LOT : '')),
      say,
    );
  if (play.ending) return endingView(settle, play.ending, names, say);
  const thrown = throwersOf(play.throws);
  const view = card({
    lines: [
      heading(purpose === null ? say('settle.title') : say('settle.title-for', { purpose: plain(purpose) })),
      ...(play.tied
        ? lastRoundLines(settle, names, say)
        : [say('settle.how', { name: nameOf(starter), limit: MOST_SETTLERS })]),
      thrown.length > 0 && bold(say('settle.thrown', { names: names(thrown) })),
      small(
        isUnderWay(play)
          ? say(play.tied ? 'clock.lots' : 'clock.reveal', { deadline: relativeTime(dueAt) })
          : say('clock.expires-at', { time: timeOfDay(dueAt) }),
      ),
    ],
    buttons: buttons(settle, say),
  });
  const awaited = peopleOf(yetToThrow(play));
  if (awaited.length === 0) return view;
  return pinging(
    awaited.map(({ userId }) => userId),
    say('settle.tie-break', { players: awaited.map(mention).join(' ') }),
    view,
  );
}

function endingView(settle: Settle, { reason, loser }: SettleEnding, names: Names, say: Say): View {
  const { purpose, play, rules } = settle;
  const name = names([loser ?? 0]);
  return card({
    accent: loser === null ? ACCENT.quiet : ACCENT.lost,
    lines: [
      loser !== null &&
        large(
          `👉 ${purpose === null ? say('settle.loser', { name }) : say('settle.loser-for', { name, purpose: plain(purpose) })}`,
        ),
      reason !== 'lowest' && say(`settle.${reason}`, { name, rounds: ROUNDS_BEFORE_LOTS }),
      ...play.played
        .slice(0, -1)
        .map((round, index) => earlierRoundLine(rules, round, index + 1, names, say)),
      ...lastRoundLines(settle, names, say),
    ],
  });
}

/** Who threw what, the best score first. */
function groupsOf(rules: RuleSet, { throws, absent }: SettleRound, names: Names): Group[] {
  const throwers = (choice: ThrowId): number[] => throwersOf(throws).filter((id) => throws[id] === choice);
  return [...new Set(Object.values(throws))]
    .map((choice) => ({
      choice,
      score: scoreOf(rules, throws, choice),
      names: names(throwers(choice), absent),
    }))
    .sort((a, b) => b.score - a.score);
}

function lastRoundLines({ rules, play: { played } }: Settle, names: Names, say: Say): Line[] {
  return played
    .slice(-1)
    .flatMap((round) => [
      small(say('settle.round', { round: played.length })),
      ...groupsOf(rules, round, names).map((group) =>
        say('settle.group', { ...group, choice: throwPhrase(rules, group.choice, say) }),
      ),
      played.some(({ absent }) => absent?.length) && small(`${BY_LOT} ${say('settle.absent')}`),
    ]);
}

function earlierRoundLine(
  rules: RuleSet,
  round: SettleRound,
  number: number,
  names: Names,
  say: Say,
): string {
  const { mark } = ruleWords(rules, say);
  const groups = groupsOf(rules, round, names).map((group) => `${plain(mark(group.choice))} ${group.names}`);
  return small(`${number}\\. ${groups.join(' · ')}`);
}

function buttons({ id: settle, rules, play }: Settle, say: Say): Button[][] {
  const round = play.played.length + 1;
  const reveal = button(say('button.reveal'), { kind: 'reveal', settle }, ButtonStyle.Success);
  return [
    throwButtons(rules, say, (choice) => ({ kind: 'settle-throw', settle, round, choice })),
    [...(play.tied ? [] : [reveal]), button(say('button.rules'), { kind: 'settle-rules', settle })],
  ];
}
