import type { Game, RatingChange } from '../match/game.ts';
import type { BySeat, Ending, Round, Seat } from '../match/match.ts';
import type { History } from '../match/recount.ts';
import type { Connection } from './database.ts';
import { type GameRow, SELECT_GAME, toGame } from './game-rows.ts';
import type { RuleSetStore } from './rule-sets.ts';
import { wideRow } from './wide-row.ts';

export interface GameFilter {
  readonly channel?: string;
  readonly rules?: string;
  readonly contest?: 'solo';
}

export interface GameStore {
  find(id: number): Game | undefined;
  /** The newest game that the player has started or accepted, and that has not ended. */
  latestUnfinished(player: number, filter: GameFilter): Game | undefined;
  allOf(player: number): number[];
  unfinishedOf(player: number): number[];
  /** Oldest first. */
  lastRounds(id: number, limit: number): readonly Round[];
  history(id: number): History | undefined;
  /** Stores what never changes about a new game, and gives it its id. */
  insert<G extends Game>(game: G, now: number): G;
  save(game: Game): void;
  addRound(game: number, round: Round, nonce: string | null, now: number): void;
  end(game: number, ending: Ending, now: number): void;
}

interface RoundRow {
  id: number;
  number: number;
  throw_0: string | null;
  throw_1: string | null;
  winner: Seat | null;
  played_at: number;
}

export function gameStore(db: Connection, ruleSets: RuleSetStore): GameStore {
  const select = wideRow<GameRow>(db, SELECT_GAME);
  const change = db.prepare<[number | null, number], RatingChange>(
    "SELECT round(rating) AS rating, change FROM rating_steps WHERE player = ? AND period = 'all' AND rated_order = ?",
  );
  const latestIn = (seat: string): string => `SELECT id FROM (
    SELECT id FROM games WHERE ${seat} AND ended_at IS NULL AND channel = coalesce(@channel, channel)
      AND rules = coalesce(@rules, rules) AND contest = coalesce(@contest, contest)
    ORDER BY id DESC LIMIT 1)`;
  const latest = db
    .prepare<[object], number>(
      `${latestIn('player_0 = @player')} UNION ALL ${latestIn('player_1 = @player AND accepted_at IS NOT NULL')}
       ORDER BY id DESC`,
    )
    .pluck();
  const ofPlayer = (where: string): ((player: number) => number[]) => {
    const inSeat = (seat: Seat): string => `SELECT id FROM games WHERE player_${seat} = @player AND ${where}`;
    const statement = db.prepare<[object], number>(`${inSeat(0)} UNION ALL ${inSeat(1)}`).pluck();
    return (player) => statement.all({ player });
  };
  const rounds = db.prepare<[number, number], RoundRow>(
    'SELECT id, number, throw_0, throw_1, winner, played_at FROM rounds WHERE game = ? ORDER BY number DESC LIMIT +?',
  );
  // Ids follow the clock, so that a button posted before a restore never names another game.
  const insert = db.prepare(`
    INSERT INTO games (id, server, channel, contest, player_0, player_1, rules, format, length, seconds,
      is_private, computer, stakes, tournament, created_at, accepted_at)
    VALUES (max(@now, (SELECT coalesce(max(id), 0) + 1 FROM games)), @server, @channel, @contest, @player,
      @opponent, @rules, @format, @length, @seconds, @isPrivate, @computer, @stakes, @tournament,
      @now, iif(@isAccepted, @now, NULL))`);
  const save = db.prepare(`
    UPDATE games SET wins_0 = ?, wins_1 = ?, draws = ?, used_up = ?, draws_in_a_row = ?,
      locked_0 = ?, locked_1 = ?, nonce = ?, rematch_asker = ?, due_at = ?, rematch_id = ?, revision = ?
    WHERE id = ?`);
  const addRound = db.prepare(`
    INSERT INTO rounds (game, number, throw_0, throw_1, winner, nonce, played_at) VALUES (?, ?, ?, ?, ?, ?, ?)`);
  const end = db.prepare('UPDATE games SET ending = ?, winner = ?, ended_at = ? WHERE id = ?');

  function changesOf({ rated_order: order, player_0, player_1 }: GameRow): BySeat<RatingChange> | null {
    if (order === null) return null;
    const [first, second] = [change.get(player_0, order), change.get(player_1, order)];
    return first && second ? [first, second] : null;
  }

  function read(row: GameRow): Game {
    return toGame(row, ruleSets.get(row.rules), changesOf(row));
  }

  function lastRounds(id: number, limit: number): History['rounds'] {
    return rounds.all(id, limit).map(toPlayedRound).reverse();
  }

  function find(id: number): Game | undefined {
    const row = select(id);
    return row && read(row);
  }

  return {
    find,
    lastRounds,
    latestUnfinished(player, filter) {
      const id = latest.get({ channel: null, rules: null, contest: null, ...filter, player });
      return id === undefined ? undefined : find(id);
    },
    allOf: ofPlayer('TRUE'),
    unfinishedOf: ofPlayer('ended_at IS NULL'),
    history(id) {
      const row = select(id);
      return row && { game: read(row), endedAt: row.ended_at, rounds: lastRounds(id, -1) };
    },
    insert<G extends Game>(fresh: G, now: number): G {
      const game: Game = fresh;
      const { contest, rules, format, isAccepted } = game.match;
      const duel = game.kind === 'duel' ? game : null;
      const { lastInsertRowid } = insert.run({
        now,
        server: game.server,
        channel: game.channel,
        contest,
        player: game.player.id,
        opponent: duel?.opponent?.id ?? null,
        rules: rules.id,
        format: format.kind,
        length: format.kind === 'open' ? null : format.count,
        seconds: duel?.seconds ?? null,
        isPrivate: Number(game.kind === 'solo' && game.isPrivate),
        computer: game.kind === 'solo' ? game.computer : null,
        stakes: duel?.stakes ?? null,
        tournament: duel?.tournament ?? null,
        isAccepted: Number(isAccepted),
      });
      return { ...fresh, id: Number(lastInsertRowid) };
    },
    save(game) {
      const { score, locked } = game.match;
      const nonce = game.kind === 'solo' ? game.nonce : null;
      const asker = game.kind === 'duel' ? game.rematchAsker : null;
      const rest = [nonce, asker, game.dueAt, game.rematchId, game.revision, game.id];
      save.run(...score.wins, score.draws, score.usedUp, score.drawsInARow, ...locked, ...rest);
    },
    addRound: (game, round, nonce, now) =>
      void addRound.run(game, round.number, ...round.throws, round.winner, nonce, now),
    end: (game, { reason, winner }, now) => void end.run(reason, winner, now, game),
  };
}

function toPlayedRound(row: RoundRow): History['rounds'][number] {
  const { id, number, winner } = row;
  return { number, throws: [row.throw_0, row.throw_1], winner, order: id, playedAt: row.played_at };
}
