import type { Seat } from '../match/match.ts';
import type { Connection } from './database.ts';

/** A message on which a game is drawn. */
export interface Board {
  readonly game: number;
  /** A game's first board, or a duellist's latest private one. */
  readonly slot: 'first' | `seat-${Seat}`;
  readonly message: string;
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
  /** Ended games whose boards still await their last drawing. */
  ended(): number[];
}

export function boardStore(db: Connection): BoardStore {
  const of = db.prepare<[number], Board>(
    'SELECT game, slot, message, channel, token, token_at AS tokenAt, locale FROM boards WHERE game = ?',
  );
  const hasToken = db
    .prepare('SELECT 1 FROM boards WHERE game = ? AND message = ? AND token_at >= ?')
    .pluck();
  const put = db.prepare(
    'REPLACE INTO boards VALUES (@game, @slot, @message, @channel, @token, @tokenAt, @locale)',
  );
  const remove = db.prepare('DELETE FROM boards WHERE game = ? AND message = ?');
  const ended = db
    .prepare<[], number>(
      'SELECT DISTINCT game FROM boards CROSS JOIN games ON id = game WHERE due_at IS NULL',
    )
    .pluck();

  return {
    of: (game) => of.all(game),
    hasTokenSince: (game, message, since) => hasToken.get(game, message, since) !== undefined,
    put: (board) => void put.run(board),
    remove: (game, message) => void remove.run(game, message),
    ended: () => ended.all(),
  };
}
