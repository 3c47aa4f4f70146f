import { loadGame } from '../app/advance.ts';
import type { App } from '../app/app.ts';
import { MINUTE } from '../app/clock.ts';
import { callOff, giveFullTime } from '../app/deadlines.ts';
import { languageFor } from '../i18n/language.ts';
import { type Game, NO_SERVER, seatOf } from '../match/game.ts';
import type { Board } from '../store/boards.ts';
import type { Failure } from './delivery/failures.ts';
import type { Lanes } from './delivery/lanes.ts';
import type { Posted } from './delivery/reply.ts';
import type { Retries } from './delivery/retries.ts';
import type { Sender } from './delivery/sender.ts';
import type { ButtonCall, Call } from './interactions/call.ts';
import { boardView } from './views/board.ts';
import { sentence, type View, withNote } from './views/view.ts';

/** Discord's 15 minutes, less time for the request to travel. */
const TOKEN_LIFE = 14.75 * MINUTE;
/** A stored token this young outlives the longest clock, so a press need not replace it. */
const TOKEN_FRESH = 4 * MINUTE;

/** Keeps the messages on which games are drawn true to the database. */
export class Boards {
  constructor(
    private readonly app: App,
    private readonly sender: Sender,
    private readonly lanes: Lanes,
    private readonly retries: Retries,
  ) {}

  /** Answers with a new game's first board. */
  async post(call: Call, game: Game, note?: string): Promise<void> {
    const isPrivate = game.kind === 'solo' && game.isPrivate;
    const board = boardView(game, isPrivate ? call.say : call.sayToAll, isPrivate);
    const posted = await call.reply.post(note ? withNote(note, board) : board, isPrivate);
    if (posted?.isPrivate && game.kind === 'duel') {
      await callOff(this.app, game.id);
      await this.sender.editByToken(call.reply.token, sentence(call.say('refusal.replies-forced-private')));
    } else if (posted) await this.remember(call, game, 'first', posted);
  }

  /** Answers with a private, playable copy. A duellist's follows the opponent's moves. */
  async copy(call: Call, game: Game, note?: string | View): Promise<void> {
    const slot = privateSlot(game, call);
    const board = { ...boardView(game, call.say, true), pings: [] };
    const view = note ? withNote(note, board) : board;
    if (!slot) return call.reply.whisper(view);
    const posted = await call.reply.post(view, true);
    if (posted) await this.remember(call, game, slot, posted);
  }

  /** Answers a press by redrawing the board that was pressed. */
  update(call: ButtonCall, game: Game): void {
    const { reply, message } = call;
    const mustWait = this.lanes.isBusy(message);
    const draw = (send: (view: View) => Promise<Failure | null>) => async (): Promise<void> => {
      const newest = mustWait ? loadGame(this.app, game.id) : game;
      const failure = await send(boardView(newest, call.sayOnMessage, call.isPrivate));
      if (!failure) await this.afterPress(call, newest);
      // Alone, a player repairs the board with their next press; an opponent would be left waiting.
      else if (game.kind === 'duel') await this.edit(game.id, message);
    };
    this.lanes.press(message, {
      update: draw((view) => reply.update(view)),
      acknowledge: () => reply.acknowledge(),
      edit: draw(async (view) => (await this.sender.editByToken(reply.token, view)).failure),
    });
  }

  /** Edits the game's known boards, where they can still be edited. */
  redraw(gameId: number, exceptMessage?: string): void {
    for (const { message } of this.app.store.boards.of(gameId)) {
      if (message !== exceptMessage) this.lanes.edit(message, () => this.edit(gameId, message));
    }
  }

  /** Draws some of the games that a referee's ruling has changed. */
  async redrawOutdated(limit: number): Promise<void> {
    const { store } = this.app;
    const games = store.boards.outdated(limit);
    if (games.length > 0) await store.write(() => games.map(store.boards.markLive));
    for (const game of games) this.redraw(game);
  }

  /** Whether Discord is keeping the game's state from its players. */
  isHeldUp(gameId: number): boolean {
    const isStuck = ({ message }: Board): boolean => this.lanes.isStuck(message);
    return this.retries.isWaiting(gameId) || this.app.store.boards.of(gameId).some(isStuck);
  }

  /** Whether the pressed board may have missed a change, because nothing could edit it. */
  isOutOfReach({ message }: ButtonCall, game: Game): boolean {
    const board = this.find(game.id, message);
    return !board || (board.channel === null && !this.isTokenAlive(board));
  }

  private async afterPress(call: ButtonCall, drawn: Game): Promise<void> {
    const isOver = drawn.dueAt === null;
    if (!isOver && this.app.store.boards.hasTokenSince(drawn.id, call.message, call.at - TOKEN_FRESH)) return;
    const board = this.find(drawn.id, call.message);
    const slot = board?.slot ?? (call.isPrivate ? privateSlot(drawn, call) : 'first');
    if (isOver) await (board && this.retire(board, drawn));
    else if (slot) await this.remember(call, drawn, slot, call);
  }

  private async edit(gameId: number, message: string): Promise<void> {
    const board = this.find(gameId, message);
    if (!board) return;
    const game = loadGame(this.app, gameId);
    const failure = await this.send(board, boardView(game, languageFor(board.locale), board.isPrivate));
    if (failure === 'outage' && this.retries.schedule(gameId, () => this.retry(gameId))) return;
    this.retries.succeeded(gameId);
    const isGone = failure === 'message-gone' || failure === 'place-gone';
    const hasMoved = game.kind === 'solo' && game.isPrivate && !board.isPrivate;
    if (isGone || hasMoved) await this.forget(board);
    else if (game.dueAt === null) await this.retire(board, game);
  }

  private async retry(gameId: number): Promise<void> {
    await giveFullTime(this.app, gameId);
    this.redraw(gameId);
  }

  private isTokenAlive({ tokenAt }: Board): boolean {
    return this.app.clock.now() - tokenAt < TOKEN_LIFE;
  }

  private async send(board: Board, view: View): Promise<Failure | null> {
    const failure = this.isTokenAlive(board)
      ? (await this.sender.editByToken(board.token, view)).failure
      : 'too-late';
    if (failure !== 'too-late' || board.channel === null) return failure;
    return (await this.sender.editInChannel(board.channel, board.message, view)).failure;
  }

  private find(gameId: number, message: string): Board | undefined {
    return this.app.store.boards.of(gameId).find((board) => board.message === message);
  }

  private async remember(
    call: Call,
    drawn: Game,
    slot: Board['slot'],
    { message, isPrivate }: Posted,
  ): Promise<void> {
    const { store } = this.app;
    const isStale = await store.write(() => {
      store.boards.put({
        game: drawn.id,
        slot,
        message,
        isPrivate,
        channel: isPrivate || drawn.server === NO_SERVER ? null : call.actor.channel,
        token: call.reply.token,
        tokenAt: call.at,
        locale: (isPrivate ? call.say : call.sayToAll).language,
      });
      return loadGame(this.app, drawn.id).revision !== drawn.revision;
    });
    // A change that came while this board was still unknown has not reached it.
    if (isStale) this.lanes.edit(message, () => this.edit(drawn.id, message));
  }

  /** A duel's board may yet have to show a wish for a rematch, or a void. */
  private retire(board: Board, { kind, match }: Game): Promise<void> {
    if (kind === 'solo' || !match.isAccepted) return this.forget(board);
    return this.app.store.write(() => this.app.store.boards.keep(board.game, board.message));
  }

  private forget({ game, message }: Board): Promise<void> {
    return this.app.store.write(() => this.app.store.boards.remove(game, message));
  }
}

function privateSlot(game: Game, { actor }: Call): Board['slot'] | null {
  const seat = seatOf(game, actor.userId);
  return game.kind === 'duel' && seat !== undefined ? `seat-${seat}` : null;
}
