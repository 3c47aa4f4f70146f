import { winnerOf } from '../../match/act.ts';
import type { Daily } from '../../match/daily.ts';
import type { Computer, Game, RatedStatus, RatingChange } from '../../match/game.ts';
import type { BySeat, Contest, EndReason, Match, MatchLength, Seat } from '../../match/match.ts';
import { RECENT_ROUNDS } from '../../match/match.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { nameOf, personalText, userIdOf } from './personal-text.ts';

export interface GameRow {
  id: number;
  server: string;
  channel: string;
  contest: Contest;
  player_0: number;
  user_0: string;
  name_0: string;
  username_0: string | null;
  player_1: number | null;
  user_1: string;
  name_1: string;
  username_1: string | null;
  rules: string;
  format: MatchLength['kind'];
  length: number;
  seconds: number | null;
  is_timed: number;
  is_hidden: number;
  is_private: number;
  computer: Computer;
  rated_status: RatedStatus;
  accepted_at: number | null;
  wins_0: number;
  wins_1: number;
  draws: number;
  used_up: number;
  draws_in_a_row: number;
  early_wins_0: number;
  early_wins_1: number;
  early_draws: number;
  tournament: number | null;
  locked_0: string | null;
  locked_1: string | null;
  nonce: string | null;
  pressed_0: number | null;
  pressed_1: number | null;
  ending: EndReason | null;
  winner: Seat | null;
  ended_at: number | null;
  rated_order: number | null;
  is_voided: number;
  rematch_id: number | null;
  /** The throws of the latest rounds, such as "rock paper,rock rock". A used-up one is empty. */
  recent: string | null;
}

const personAt = (seat: Seat): string =>
  Object.entries({
    user: userIdOf,
    name: nameOf,
    username: (player: string) => personalText(player, 'username'),
  })
    .map(([column, textOf]) => `iif(player_${seat}, ${textOf(`player_${seat}`)}, NULL) AS ${column}_${seat}`)
    .join();

export const SELECT_GAME = `
  SELECT games.*, ${personAt(0)}, ${personAt(1)},
    (SELECT group_concat(concat(throw_0, ' ', throw_1)) FROM (SELECT throw_0, throw_1 FROM rounds
      WHERE game = games.id AND number > wins_0 + wins_1 + draws + used_up - ${RECENT_ROUNDS} ORDER BY number)) AS recent
  FROM games WHERE games.id = ?`;

export function toGame(
  row: GameRow,
  rules: RuleSet,
  changes: BySeat<RatingChange> | null,
  daily: Daily | null,
): Game {
  const common = {
    id: row.id,
    server: row.server,
    channel: row.channel,
    player: { id: row.player_0, userId: row.user_0, name: row.name_0, username: row.username_0 },
    match: toMatch(row, rules),
    endedAt: row.ended_at,
    rematchId: row.rematch_id,
  };
  if (row.contest === 'solo') {
    return {
      kind: 'solo',
      computer: row.computer,
      nonce: row.nonce,
      isPrivate: row.is_private === 1,
      daily,
      ...common,
    };
  }
  return {
    kind: 'duel',
    opponent:
      row.player_1 === null
        ? null
        : { id: row.player_1, userId: row.user_1, name: row.name_1, username: row.username_1 },
    seconds: row.seconds,
    isTimed: row.is_timed === 1,
    isHidden: row.is_hidden === 1,
    pressedAt: [row.pressed_0, row.pressed_1],
    ratedStatus: row.rated_status,
    changes,
    tournament: row.tournament,
    isVoided: row.is_voided === 1,
    early: { wins: [row.early_wins_0, row.early_wins_1], draws: row.early_draws },
    ...common,
  };
}

function toMatch(row: GameRow, rules: RuleSet): Match {
  const recent: Match['recent'] = (row.recent?.split(',') ?? []).map((round) => {
    const [first, second] = round.split(' ');
    return [first || null, second || null];
  });
  const [throws, number] = [recent.at(-1), row.wins_0 + row.wins_1 + row.draws + row.used_up];
  return {
    contest: row.contest,
    rules,
    length: row.format === 'open' ? { kind: 'open' } : { kind: row.format, count: row.length },
    isAccepted: row.accepted_at !== null,
    score: {
      wins: [row.wins_0, row.wins_1],
      draws: row.draws,
      usedUp: row.used_up,
      drawsInARow: row.draws_in_a_row,
    },
    locked: [row.locked_0, row.locked_1],
    lastRound: throws ? { number, throws, winner: winnerOf(rules, throws) } : null,
    recent,
    ending: row.ending && { reason: row.ending, winner: row.winner },
  };
}
