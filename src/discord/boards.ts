import type { App } from '../app/app.ts';
import { MINUTE } from '../app/clock.ts';
import { loadGame } from '../app/play.ts';
import { languageFor } from '../i18n/language.ts';
import { type Game, NO_SERVER } from '../match/game.ts';
import type { Board } from '../store/boards.ts';
import type { ButtonCall, Call } from './call.ts';
import type { Failure } from './failures.ts';
import type { Lanes } from './lanes.ts';
import type { Sender } from './sender.ts';
import { boardView } from './views/board.ts';
import type { View } from './views/view.ts';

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
  ) {}

  /** Answers with a new game's first board. */
  async post(call: Call, game: Game): Promise<void> {
    const say = game.isPrivate ? call.say : call.sayToAll;
    const posted = await call.reply.post(boardView(game, say), game.isPrivate);
    if (!posted) return;
    await this.remember({
      game: game.id,
      slot: 'first',
      message: posted.message,
      channel: posted.isPrivate || game.server === NO_SERVER ? null : call.actor.channel,
      token: call.reply.token,
      tokenAt: call.at,
      locale: say.language,
    });
    if (loadGame(this.app, game.id).revision !== game.revision) this.redraw(game.id);
  }

  /** Answers with a private, playable copy. */
  copy(call: Call, game: Game): Promise<void> {
    return call.reply.whisper(boardView(game, call.say));
  }

  /** Answers a press by redrawing the board that was pressed. */
  update(call: ButtonCall, game: Game): void {
    const { reply, message } = call;
    const mustWait = this.lanes.isBusy(message);
    const draw = (send: (view: View) => Promise<Failure | null>) => async (): Promise<void> => {
      const newest = mustWait ? loadGame(this.app, game.id) : game;
      const failure = await send(boardView(newest, call.sayOnMessage));
      if (!failure) await this.afterPress(call, newest);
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

  private async afterPress(call: ButtonCall, drawn: Game): Promise<void> {
    const board = this.find(drawn.id, call.message);
    if (!board) return;
    if (drawn.match.ending) await this.forget(board);
    else if (call.at - board.tokenAt > TOKEN_FRESH) {
      await this.remember({ ...board, token: call.reply.token, tokenAt: call.at });
    }
  }

  private async edit(gameId: number, message: string): Promise<void> {
    const board = this.find(gameId, message);
    if (!board) return;
    const game = loadGame(this.app, gameId);
    const failure = await this.send(board, boardView(game, languageFor(board.locale)));
    const isGone = failure === 'message-gone' || failure === 'place-gone';
    if (isGone || (game.match.ending && failure !== 'outage')) await this.forget(board);
  }

  private async send(board: Board, view: View): Promise<Failure | null> {
    const isTokenAlive = this.app.clock.now() - board.tokenAt < TOKEN_LIFE;
    const failure = isTokenAlive ? (await this.sender.editByToken(board.token, view)).failure : 'too-late';
    if (failure !== 'too-late' || board.channel === null) return failure;
    return (await this.sender.editInChannel(board.channel, board.message, view)).failure;
  }

  private find(gameId: number, message: string): Board | undefined {
    return this.app.store.boards.of(gameId).find((board) => board.message === message);
  }

  private remember(board: Board): Promise<void> {
    return this.app.store.write(() => this.app.store.boards.put(board));
  }

  private forget({ game, message }: Board): Promise<void> {
    return this.app.store.write(() => this.app.store.boards.remove(game, message));
  }
}
