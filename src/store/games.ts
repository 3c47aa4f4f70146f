import type { Game } from '../match/game.ts';
import type { EndReason, Format, Round, Seat } from '../match/match.ts';
import { builtInRules } from '../rules/built-in.ts';
import type { Connection } from './database.ts';

export interface GameStore {
  find(id: number): Game | undefined;
  /** The player's newest unfinished game. Null stands for any channel, or any rule set. */
  latestUnfinished(player: number, channel: string | null, rules: string | null): Game | undefined;
  due(now: number, limit: number): number[];
  insert(game: Omit<Game, 'id'>, now: number): Game;
  save(game: Game, now: number): void;
  addRound(game: number, round: Round, nonce: string | null, now: number): void;
  postponeAll(dueAt: number): void;
}

interface GameRow {
  id: number;
  server: string;
  channel: string;
  player_0: number;
  user_0: string;
  name_0: string;
  rules: string;
  format: Format['kind'];
  length: number;
  is_private: number;
  wins_0: number;
  wins_1: number;
  draws: number;
  used_up: number;
  locked_0: string | null;
  locked_1: string | null;
  nonce: string | null;
  due_at: number | null;
  ending: EndReason | null;
  winner: Seat | null;
  rematch_id: number | null;
  revision: number;
  last_number: number | null;
  last_throw_0: string | null;
  last_throw_1: string | null;
  last_winner: Seat | null;
  last_nonce: string | null;
}

const SELECT_GAME = `
  SELECT games.*, first.user_id AS user_0, first.name AS name_0,
    last.number AS last_number, last.throw_0 AS last_throw_0, last.throw_1 AS last_throw_1,
    last.winner AS last_winner, last.nonce AS last_nonce
  FROM games
  JOIN players first ON first.id = player_0
  LEFT JOIN rounds last ON last.game = games.id AND last.number = wins_0 + wins_1 + draws + used_up`;

export function gameStore(db: Connection): GameStore {
  const find = db.prepare<[number], GameRow>(`${SELECT_GAME} WHERE games.id = ?`);
  const latest = db.prepare<[object], GameRow>(`${SELECT_GAME}
    WHERE player_0 = @player AND ended_at IS NULL
      AND channel = coalesce(@channel, channel) AND rules = coalesce(@rules, rules)
    ORDER BY games.id DESC LIMIT 1`);
  const due = db
    .prepare<[number, number], number>('SELECT id FROM games WHERE due_at <= ? ORDER BY due_at LIMIT ?')
    .pluck();
  // Ids follow the clock, so that a button posted before a restore never names another game.
  const insert = db.prepare(`
    INSERT INTO games (id, server, channel, player_0, rules, format, length, is_private, started_at)
    VALUES (max(@now, (SELECT coalesce(max(id), 0) + 1 FROM games)),
      @server, @channel, @player, @rules, @format, @length, @isPrivate, @now)`);
  const save = db.prepare(`
    UPDATE games SET wins_0 = ?, wins_1 = ?, draws = ?, used_up = ?, locked_0 = ?, locked_1 = ?,
      nonce = ?, due_at = ?, rematch_id = ?, revision = ?
    WHERE id = ?`);
  const end = db.prepare(
    'UPDATE games SET ending = ?, winner = ?, ended_at = ? WHERE id = ? AND ending IS NULL',
  );
  const addRound = db.prepare(`
    INSERT INTO rounds (game, number, throw_0, throw_1, winner, nonce, played_at) VALUES (?, ?, ?, ?, ?, ?, ?)`);
  const postponeAll = db.prepare('UPDATE games SET due_at = ? WHERE due_at IS NOT NULL');

  return {
    find: (id) => toGame(find.get(id)),
    latestUnfinished: (player, channel, rules) => toGame(latest.get({ player, channel, rules })),
    due: (now, limit) => due.all(now, limit),
    insert(game, now) {
      const { rules, format } = game.match;
      const { lastInsertRowid } = insert.run({
        now,
        server: game.server,
        channel: game.channel,
        player: game.player.id,
        rules: rules.id,
        format: format.kind,
        length: format.kind === 'open' ? null : format.count,
        isPrivate: Number(game.isPrivate),
      });
      return { ...game, id: Number(lastInsertRowid) };
    },
    save({ id, match, nonce, dueAt, rematchId, revision }, now) {
      const { score, locked, ending } = match;
      save.run(...score.wins, score.draws, score.usedUp, ...locked, nonce, dueAt, rematchId, revision, id);
      if (ending) end.run(ending.reason, ending.winner, now, id);
    },
    addRound: (game, round, nonce, now) =>
      void addRound.run(game, round.number, ...round.throws, round.winner, nonce, now),
    postponeAll: (dueAt) => void postponeAll.run(dueAt),
  };
}

function toGame(row: GameRow | undefined): Game | undefined {
  if (!row) return undefined;
  const rules = builtInRules(row.rules);
  if (!rules) throw new Error(`Game ${row.id} names the unknown rule set ${row.rules}.`);
  return {
    id: row.id,
    server: row.server,
    channel: row.channel,
    player: { id: row.player_0, userId: row.user_0, name: row.name_0 },
    match: {
      rules,
      format: row.format === 'open' ? { kind: 'open' } : { kind: row.format, count: row.length },
      score: { wins: [row.wins_0, row.wins_1], draws: row.draws, usedUp: row.used_up },
      locked: [row.locked_0, row.locked_1],
      lastRound:
        row.last_number === null
          ? null
          : {
              number: row.last_number,
              throws: [row.last_throw_0, row.last_throw_1],
              winner: row.last_winner,
            },
      ending: row.ending && { reason: row.ending, winner: row.winner },
    },
    nonce: row.nonce,
    lastNonce: row.last_nonce,
    isPrivate: row.is_private === 1,
    dueAt: row.due_at,
    rematchId: row.rematch_id,
    revision: row.revision,
  };
}
