import PQueue from 'p-queue';
import type { Actor, App } from '../app/app.ts';
import { DAY } from '../app/process/clock.ts';
import type { Player } from '../match/game.ts';
import type { Ranked } from '../store/ranking.ts';
import type { Memberships } from './memberships.ts';

/** Beyond this, a page goes unchecked until it is shown again. */
const LONGEST_QUEUE = 200;
const MOST_ASKED_FOR_PODIUM = 40;

/** Finds out who has left a server, so that its leaderboards can hide them. Only a privileged intent would be told. */
export class Leavers {
  /** One at a time, which leaves nearly all of Discord's 50 requests a second to play. */
  private readonly queue = new PQueue({ concurrency: 1 });
  private isStopped = false;

  constructor(
    private readonly memberships: Memberships,
    private readonly app: App,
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
    if (this.queue.size >= LONGEST_QUEUE || due().length === 0) return;
    const players = await store.write(() => {
      const taken = due();
      for (const { id } of taken) store.players.setChecked(clock.now(), id);
      return taken;
    });
    await Promise.all(players.map((player) => this.queue.add(() => this.ask(server, player))));
  }

  /** Asks about whoever would stand on a podium, and about those who move up. False if the bot stopped first. */
  async checkPodium(id: number): Promise<boolean> {
    const { seasons, players } = this.app.store;
    const season = seasons.find(id);
    const asked = new Set<number>();
    while (season && asked.size < MOST_ASKED_FOR_PODIUM) {
      const player = seasons.leaders(season).find((leader) => !asked.has(leader));
      if (player === undefined) break;
      asked.add(player);
      const person = players.get(player);
      await this.queue.add(() => this.ask(season.server, person));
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

  private async ask(server: string, { id, userId }: Player): Promise<void> {
    const { store } = this.app;
    const presence = this.isStopped ? 'unknown' : await this.memberships.find(server, userId);
    if (presence === (store.players.hasLeft(id) ? 'member' : 'left'))
      await store.write(() => store.players.setLeft(presence === 'left' ? 1 : 0, id));
  }
}
