import type { Statement } from 'better-sqlite3';
import type { Game, RatingChange } from '../match/game.ts';
import { type BySeat, type Ending, type Round, SEATS, type Seat } from '../match/match.ts';
import type { PlayedRound } from '../stats/recount.ts';
import { clockIds } from './clock-ids.ts';
import type { Connection } from './database.ts';
import { type GameRow, SELECT_GAME, toGame } from './game-rows.ts';
import { paged } from './pages.ts';
import type { RuleSetStore } from './rule-sets.ts';
import { wideRow } from './wide-row.ts';

export interface GameFilter {
  readonly channel: string;
  readonly rules: string | null;
}

/** How far a game has come. */
export interface Progress {
  readonly id: number;
  readonly rounds: number;
  readonly endedAt: number | null;
}

interface RoundRow {
  id: number;
  number: number;
  throw_0: string | null;
  throw_1: string | null;
  winner: Seat | null;
  played_at: number;
}

const PROGRESS = 'id, wins_0 + wins_1 + draws + used_up AS rounds, ended_at AS endedAt';

export function gameStore(db: Connection, ruleSets: RuleSetStore) {
  const select = wideRow<GameRow>(db, SELECT_GAME);
  const change = db.prepare<[number | null, number], RatingChange>(
    "SELECT round(rating) AS rating, change FROM rating_steps WHERE player = ? AND period = 'all' AND rated_order = ?",
  );
  const unfinished = (columns: string, asOpponent = 'accepted_at IS NOT NULL'): string => `
    SELECT ${columns} FROM games WHERE player_0 = @player AND ended_at IS NULL UNION ALL
    SELECT ${columns} FROM games WHERE player_1 = @player AND ended_at IS NULL AND ${asOpponent}`;
  const column = (sql: string): Statement<[object], number> => db.prepare<[object], number>(sql).pluck();
  const latestSolo = column(`
    SELECT id FROM games INDEXED BY games_of_player_0
    WHERE player_0 = @player AND ended_at IS NULL AND contest = 'solo'
      AND channel = @channel AND rules = coalesce(@rules, rules)
    ORDER BY id DESC LIMIT 1`);
  const resumable = column(`
    SELECT id FROM (${unfinished(`id, channel, contest != 'solo' AND accepted_at IS NOT NULL AS is_running, due_at,
      iif(player_0 = @player, locked_0, locked_1) IS NOT NULL AS has_thrown`)})
    ORDER BY is_running DESC, is_running AND has_thrown, is_running * due_at, channel != @channel, id DESC`);
  const countUnfinished = column(`SELECT count(*) FROM (${unfinished('1')})`);
  const unfinishedOf = column(`${unfinished('id', 'TRUE')} LIMIT +@limit`);
  const inProgress = db.prepare<[object], Progress>(unfinished(PROGRESS, 'TRUE'));
  const ended = SEATS.map((seat) =>
    paged<Progress>(db, {
      columns: PROGRESS,
      from: 'games',
      where: `player_${seat} = @player`,
      key: ['ended_at', 'id'],
    }),
  );
  const rounds = db.prepare<[number, number, number], RoundRow>(`
    SELECT id, number, throw_0, throw_1, winner, played_at FROM rounds
    WHERE game = ? AND number > ? ORDER BY number LIMIT +?`);
  const newId = clockIds(db, 'games');
  const insert = db.prepare(`
    INSERT INTO games (id, server, channel, contest, player_0, player_1, rules, format, length, seconds,
      is_private, computer, rated_status, tournament, created_at, accepted_at)
    VALUES (@id, @server, @channel, @contest, @player, @opponent, @rules, @format, @length, @seconds,
      @isPrivate, @computer, @ratedStatus, @tournament, @now, iif(@isAccepted, @now, NULL))`);
  const makePrivate = db.prepare('UPDATE games SET is_private = 1 WHERE id = ?');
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

  function find(id: number | undefined): Game | undefined {
    const row = id === undefined ? undefined : select(id);
    return row && toGame(row, ruleSets.get(row.rules), changesOf(row));
  }

  return {
    find,
    /** The player's newest game against the computer that has not ended. */
    latestSolo: (player: number, filter: GameFilter): Game | undefined =>
      find(latestSolo.get({ ...filter, player })),
    /**
     * The games that the player has started or accepted, and that have not ended: running duels by urgency,
     * then this channel's games, then the rest, the newest first.
     */
    resumable: (player: number, channel: string): number[] => resumable.all({ player, channel }),
    /** How many of those there are. */
    countUnfinished: (player: number): number => countUnfinished.get({ player }) ?? 0,
    /** Challenges to the player included. */
    unfinishedOf: (player: number, limit: number): number[] => unfinishedOf.all({ player, limit }),
    /** The player's unfinished games, then those that ended at or after `since`. */
    *progressOf(player: number, since: number): Generator<Progress> {
      yield* inProgress.all({ player });
      for (const inSeat of ended) yield* inSeat({ player }, [since, -1]);
    },
    /** The rounds that follow the round `after`, oldest first. */
    rounds: (id: number, after: number, limit: number): PlayedRound[] =>
      rounds.all(id, after, limit).map(toPlayedRound),
    makePrivate: (game: number): void => void makePrivate.run(game),
    /** Stores what never changes about a new game, and gives it its id. */
    insert<G extends Game>(fresh: G, now: number): G {
      const game: Game = fresh;
      const { contest, rules, format, isAccepted } = game.match;
      const duel = game.kind === 'duel' ? game : null;
      const { lastInsertRowid } = insert.run({
        id: newId(now),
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
        ratedStatus: duel?.ratedStatus ?? null,
        tournament: duel?.tournament ?? null,
        isAccepted: Number(isAccepted),
      });
      return { ...fresh, id: Number(lastInsertRowid) };
    },
    save(game: Game): void {
      const { score, locked } = game.match;
      const nonce = game.kind === 'solo' ? game.nonce : null;
      const asker = game.kind === 'duel' ? game.rematchAsker : null;
      const rest = [nonce, asker, game.dueAt, game.rematchId, game.revision, game.id];
      save.run(...score.wins, score.draws, score.usedUp, score.drawsInARow, ...locked, ...rest);
    },
    addRound: (game: number, round: Round, nonce: string | null, now: number): void =>
      void addRound.run(game, round.number, ...round.throws, round.winner, nonce, now),
    end: (game: number, { reason, winner }: Ending, now: number): void =>
      void end.run(reason, winner, now, game),
  };
}

function toPlayedRound(row: RoundRow): PlayedRound {
  const { id, number, winner } = row;
  return { number, throws: [row.throw_0, row.throw_1], winner, order: id, playedAt: row.played_at };
}
