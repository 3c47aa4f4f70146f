import { setImmediate as letClicksIn } from 'node:timers/promises';
import { Recount } from '../match/recount.ts';
import type { PendingRecount } from '../store/repairs.ts';
import type { App } from './app.ts';
import { DAY } from './clock.ts';
import { rate } from './ratings.ts';

/** How long a server's data outlasts the bot's removal, and an unasked copy its making. */
export const RETENTION = 30 * DAY;

/** Each is some tens of milliseconds of work. */
const GAMES_PER_REPLAY_STEP = 200;
const ROWS_PER_RECOUNT_STEP = 2000;

/**
 * Brings ratings and tallies in line after games are voided, and deletes what is due to go. What is owed
 * is kept in the database and done in short steps, so play goes on meanwhile and a restart carries on.
 */
export class Repairs {
  private running: Promise<void> | null = null;
  private isStopped = false;

  constructor(private readonly app: App) {}

  /** Resolves when nothing is owed. */
  run(): Promise<void> {
    this.running ??= this.drain().finally(() => {
      this.running = null;
    });
    return this.running;
  }

  stop(): void {
    this.isStopped = true;
  }

  private async drain(): Promise<void> {
    const { store } = this.app;
    while (!this.isStopped) {
      const recount = store.repairs.nextRecount();
      if (recount) await this.recount(recount);
      else if (store.repairs.nextReplay()) await store.write(() => this.replayStep());
      else if (store.erasure.hasPurges(this.departedBefore())) await store.write(() => this.purgeStep());
      else return;
      await letClicksIn();
    }
  }

  private purgeStep(): void {
    const { erasure, scrub } = this.app.store;
    if (erasure.purgeStep(this.departedBefore())) scrub.request();
  }

  private departedBefore(): number {
    return this.app.clock.now() - RETENTION;
  }

  /** A game that ends meanwhile joins the end of the sequence, so the replay reaches it too. */
  private replayStep(): void {
    const { repairs, ratings } = this.app.store;
    const replay = repairs.nextReplay();
    if (!replay) return;
    const games = ratings.sequence(replay.server, replay.fromOrder, GAMES_PER_REPLAY_STEP);
    for (const game of games) rate(this.app, replay.server, game);
    repairs.moveReplay(
      replay.server,
      games[GAMES_PER_REPLAY_STEP - 1] ? replay.fromOrder + games.length : null,
    );
  }

  /** Ended games cannot change, so they are counted at leisure; the rest in the write that stores the sums. */
  private async recount({ id, player }: PendingRecount): Promise<void> {
    const { store } = this.app;
    const recount = new Recount(player);
    const counted = new Set<number>();
    let rows = 0;
    for (const game of store.games.allOf(player)) {
      if (this.isStopped) return;
      const history = store.games.history(game);
      if (!history?.game.match.ending) continue;
      recount.add(history);
      counted.add(game);
      rows += 1 + history.rounds.length;
      if (rows < ROWS_PER_RECOUNT_STEP) continue;
      rows = 0;
      await letClicksIn();
    }
    await store.write(() => {
      for (const game of store.games.allOf(player)) {
        const history = counted.has(game) ? undefined : store.games.history(game);
        if (history) recount.add(history);
        // A write is run again if another in its commit undoes the transaction.
        counted.add(game);
      }
      if (!store.players.isErased(player)) store.tallies.replace(player, recount.sums());
      store.repairs.finishRecount(id);
    });
  }
}
