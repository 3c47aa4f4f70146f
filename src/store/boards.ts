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

/** As in the index that it selects. */
const inState = (state: string): string => `state = '${state}' AND (state != 'final' OR token != '')`;

export function boardStore(db: Connection) {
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
    of: (game: number): Board[] => of.all(game).map((row) => ({ ...row, isPrivate: row.isPrivate === 1 })),
    hasTokenSince: (game: number, message: string, since: number): boolean =>
      hasToken.get(game, message, since) !== undefined,
    put: (board: Board): void => void put.run({ ...board, isPrivate: Number(board.isPrivate) }),
    remove: (game: number, message: string): void => void remove.run(game, message),
    /** Keeps a board that has had its last drawing, in case a referee voids its duel. */
    keep: (game: number, message: string): void => void keep.run(game, message),
    markOutdated: (game: number): void => void mark.run('outdated', game),
    /** Some of the games whose boards are marked so. */
    outdated: (limit: number): number[] => outdated.all(limit),
    markLive: (game: number): void => void mark.run('live', game),
    /** Ended games whose boards still await their last drawing. */
    ended: (): number[] => ended.all(),
    /** Forgets some dead tokens of kept boards, and the boards that nothing else can edit. Says how many. */
    dropTokensBefore(time: number): number {
      const boards = dropTokens.all(time);
      for (const { game, message, channel } of boards) if (channel === null) remove.run(game, message);
      return boards.length;
    },
  };
}
