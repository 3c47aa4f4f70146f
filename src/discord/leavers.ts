import type { Actor, App } from '../app/app.ts';
import { lifeOf } from '../app/lives.ts';
import { DAY } from '../app/process/clock.ts';
import type { Player } from '../match/game.ts';
import type { Ranked } from '../store/ranking.ts';
import { idOf } from '../store/subject.ts';
import type { Deadline } from '../store/tables/deadlines.ts';
import { PRIORITY, type RequestQueue } from './delivery/request-queue.ts';
import type { Memberships } from './memberships.ts';

/** Beyond this, a page goes unchecked until it is shown again. */
const LONGEST_QUEUE = 200;
const MOST_CONTENDERS = 40;

/** Finds out who has left a server, so that its leaderboards can hide them. Only a privileged intent would be told. */
export class Leavers {
  private waiting = 0;
  private isStopped = false;

  constructor(
    private readonly memberships: Memberships,
    private readonly app: App,
    private readonly queue: RequestQueue,
  ) {}

  stop(): void {
    this.isStopped = true;
  }

  /** Asks about the people on a page, and about a few who may have returned, each at most once a day. */
  async check(server: string, shown: readonly { readonly row: Ranked }[]): Promise<void> {
    const { store, clock } = this.app;
    const due = (): Player[] =>
      store.players.toCheck(
        server,
        shown.map(({ row }) => row.player),
        clock.now() - DAY,
      );
    if (this.waiting >= LONGEST_QUEUE || due().length === 0) return;
    const players = await store.write(() => {
      const taken = due();
      for (const { id } of taken) store.players.setChecked(clock.now(), id);
      return taken;
    });
    this.waiting += players.length;
    await Promise.all(
      players.map((player) =>
        this.ask(server, player, PRIORITY.leaderboardCheck).finally(() => this.waiting--),
      ),
    );
  }

  /** Asks about those to whom a deadline would give something, and about those who move up. False if the bot stopped first. */
  async checkContenders({ subject, server }: Deadline): Promise<boolean> {
    const { app } = this;
    for (const asked = new Set<number>(); asked.size < MOST_CONTENDERS; ) {
      const player = lifeOf(subject)
        .contenders?.(app, idOf(subject))
        .find((id) => !asked.has(id));
      if (player === undefined) break;
      // The further it has come the sooner it is served, or all podiums would end with the last.
      await this.ask(
        server,
        app.store.players.get(player),
        PRIORITY.podiumCheck + asked.size / MOST_CONTENDERS,
      );
      asked.add(player);
    }
    return !this.isStopped;
  }

  /** Whoever acts in a server is in it. */
  async see({ server, userId }: Actor): Promise<void> {
    const { store } = this.app;
    const player = store.players.find(server, userId);
    if (player && store.players.hasLeft(player.id))
      await store.write(() => store.players.setLeft(0, player.id));
  }

  private async ask(server: string, { id, userId }: Player, priority: number): Promise<void> {
    const { store } = this.app;
    const presence = await this.queue.add({ server }, priority, async () =>
      this.isStopped ? 'unknown' : this.memberships.find(server, userId),
    );
    if (presence === (store.players.hasLeft(id) ? 'member' : 'left'))
      await store.write(() => store.players.setLeft(presence === 'left' ? 1 : 0, id));
  }
}
