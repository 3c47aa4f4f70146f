import type { Seat } from '../match/match.ts';
import type { Connection } from './database.ts';

const TOKENS_PER_STEP = 500;

/** A message on which a game is drawn. */
export interface Board {
  readonly game: number;
  /** A game's first board, or a duellist's latest private one. */
  readonly slot: 'first' | `seat-${Seat}`;
  readonly message: string;
  readonly isPrivate: boolean;
  /** Null where the bot's own token cannot edit: a private message, or a place that the bot is not in. */
  readonly channel: string | null;
  readonly token: string;
  readonly tokenAt: number;
  readonly locale: string;
}

export interface BoardStore {
  of(game: number): Board[];
  hasTokenSince(game: number, message: string, since: number): boolean;
  put(board: Board): void;
  remove(game: number, message: string): void;
  /** Keeps a board that has had its last drawing, in case a referee voids its duel. */
  keep(game: number, message: string): void;
  markOutdated(game: number): void;
  /** Some of the games whose boards are marked so. */
  outdated(limit: number): number[];
  markLive(game: number): void;
  /** Ended games whose boards still await their last drawing. */
  ended(): number[];
  /** Forgets some dead tokens of kept boards, and the boards that nothing else can edit. Says how many. */
  dropTokensBefore(time: number): number;
}

/** As in the index that it selects. */
const inState = (state: string): string => `state = '${state}' AND (state != 'final' OR token != '')`;

export function boardStore(db: Connection): BoardStore {
  const of = db.prepare<[number], Omit<Board, 'isPrivate'> & { isPrivate: number }>(`
    SELECT game, slot, message, is_private AS isPrivate, channel, token, token_at AS tokenAt, locale
    FROM boards WHERE game = ?`);
  const hasToken = db
    .prepare('SELECT 1 FROM boards WHERE game = ? AND message = ? AND token_at >= ?')
    .pluck();
  const put = db.prepare(`
    REPLACE INTO boards (game, slot, message, is_private, channel, token, token_at, locale)
    VALUES (@game, @slot, @message, @isPrivate, @channel, @token, @tokenAt, @locale)`);
  const remove = db.prepare('DELETE FROM boards WHERE game = ? AND message = ?');
  const keep = db.prepare(
    "UPDATE boards SET state = 'final' WHERE game = ? AND message = ? AND state = 'live'",
  );
  const mark = db.prepare('UPDATE boards SET state = ? WHERE game = ?');
  const outdated = db
    .prepare<[number], number>(
      `SELECT DISTINCT game FROM boards INDEXED BY boards_by_state WHERE ${inState('outdated')} LIMIT +?`,
    )
    .pluck();
  const ended = db
    .prepare<[], number>(`
      SELECT DISTINCT game FROM boards INDEXED BY boards_by_state CROSS JOIN games ON id = game
      WHERE ${inState('live')} AND due_at IS NULL`)
    .pluck();
  const dropTokens = db.prepare<[number], Pick<Board, 'game' | 'message' | 'channel'>>(`
    UPDATE boards INDEXED BY boards_by_state SET token = '' WHERE ${inState('final')} AND token_at < ?
    RETURNING game, message, channel LIMIT ${TOKENS_PER_STEP}`);

  return {
    of: (game) => of.all(game).map((row) => ({ ...row, isPrivate: row.isPrivate === 1 })),
    hasTokenSince: (game, message, since) => hasToken.get(game, message, since) !== undefined,
    put: (board) => void put.run({ ...board, isPrivate: Number(board.isPrivate) }),
    remove: (game, message) => void remove.run(game, message),
    keep: (game, message) => void keep.run(game, message),
    markOutdated: (game) => void mark.run('outdated', game),
    outdated: (limit) => outdated.all(limit),
    markLive: (game) => void mark.run('live', game),
    ended: () => ended.all(),
    dropTokensBefore(time) {
      const boards = dropTokens.all(time);
      for (const { game, message, channel } of boards) if (channel === null) remove.run(game, message);
      return boards.length;
    },
  };
}
