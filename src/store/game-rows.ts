import type { Computer, Game, RatedStatus, RatingChange } from '../match/game.ts';
import type { BySeat, Contest, EndReason, Format, Match, Seat } from '../match/match.ts';
import { newPace } from '../match/pace.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import { nameOf, userIdOf } from './personal-text.ts';

export interface GameRow {
  id: number;
  server: string;
  channel: string;
  contest: Contest;
  player_0: number;
  user_0: string;
  name_0: string;
  player_1: number | null;
  user_1: string;
  name_1: string;
  rules: string;
  format: Format['kind'];
  length: number;
  seconds: number;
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
  pace: string | null;
  ending: EndReason | null;
  winner: Seat | null;
  ended_at: number | null;
  rated_order: number | null;
  is_voided: number;
  rematch_asker: Seat | null;
  rematch_id: number | null;
  last_number: number | null;
  last_throw_0: string | null;
  last_throw_1: string | null;
  last_winner: Seat | null;
  last_nonce: string | null;
}

export const SELECT_GAME = `
  SELECT games.*, ${userIdOf('player_0')} AS user_0, ${nameOf('player_0')} AS name_0,
    iif(player_1, ${userIdOf('player_1')}, NULL) AS user_1, iif(player_1, ${nameOf('player_1')}, NULL) AS name_1,
    last.number AS last_number, last.throw_0 AS last_throw_0, last.throw_1 AS last_throw_1,
    last.winner AS last_winner, last.nonce AS last_nonce
  FROM games
  LEFT JOIN rounds last ON last.game = games.id AND last.number = wins_0 + wins_1 + draws + used_up
  WHERE games.id = ?`;

export function toGame(row: GameRow, rules: RuleSet, changes: BySeat<RatingChange> | null): Game {
  const common = {
    id: row.id,
    server: row.server,
    channel: row.channel,
    player: { id: row.player_0, userId: row.user_0, name: row.name_0 },
    match: toMatch(row, rules),
    endedAt: row.ended_at,
    rematchId: row.rematch_id,
  };
  if (row.contest === 'solo') {
    return {
      kind: 'solo',
      computer: row.computer,
      nonce: row.nonce,
      lastNonce: row.last_nonce,
      isPrivate: row.is_private === 1,
      ...common,
    };
  }
  return {
    kind: 'duel',
    opponent: row.player_1 === null ? null : { id: row.player_1, userId: row.user_1, name: row.name_1 },
    seconds: row.seconds,
    pace: row.pace === null ? newPace(0, false) : JSON.parse(row.pace),
    ratedStatus: row.rated_status,
    changes,
    tournament: row.tournament,
    rematchAsker: row.rematch_asker,
    isVoided: row.is_voided === 1,
    early: { wins: [row.early_wins_0, row.early_wins_1], draws: row.early_draws },
    ...common,
  };
}

function toMatch(row: GameRow, rules: RuleSet): Match {
  return {
    contest: row.contest,
    rules,
    format: row.format === 'open' ? { kind: 'open' } : { kind: row.format, count: row.length },
    isAccepted: row.accepted_at !== null,
    score: {
      wins: [row.wins_0, row.wins_1],
      draws: row.draws,
      usedUp: row.used_up,
      drawsInARow: row.draws_in_a_row,
    },
    locked: [row.locked_0, row.locked_1],
    lastRound:
      row.last_number === null
        ? null
        : { number: row.last_number, throws: [row.last_throw_0, row.last_throw_1], winner: row.last_winner },
    ending: row.ending && { reason: row.ending, winner: row.winner },
  };
}
