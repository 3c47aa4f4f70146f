import type { Log } from '../../log.ts';
import { NO_SERVER } from '../../match/game.ts';
import type { ShardSet } from '../../store/tables/deadlines.ts';
import { SECOND } from '../process/clock.ts';

/** The time since the last run, which is no news to whoever has started the bot. */
export const STOPPED = 'the bot was stopped';

export interface Outage {
  readonly shards: readonly number[];
  readonly seconds: number;
  readonly causes: readonly string[];
}

/** On which shards people cannot play, since when and why. An outage lasts until it has been made up for. */
export class Outages {
  /** Set on logging in. */
  shardCount = 1;
  private readonly open = new Map<number, { since: number; causes: Set<string> }>();

  constructor(private readonly log: Log) {}

  /** Null stands for every shard. Each cause is logged once, however often it is met. */
  begin(shard: number | null, since: number, cause: string): void {
    const ids = shard === null ? [...Array(this.shardCount).keys()] : [shard];
    const shards = ids.filter((id) => !this.open.get(id)?.causes.has(cause));
    const news = shards.every((id) => this.open.has(id)) ? 'goes on' : 'has begun';
    for (const id of ids) {
      const known = this.open.get(id) ?? { since, causes: new Set<string>() };
      this.open.set(id, { since: Math.min(since, known.since), causes: known.causes.add(cause) });
    }
    if (shards.length > 0 && cause !== STOPPED)
      this.log.warn({ shards, cause }, `An outage ${news}, and the clocks stand still: ${cause}.`);
  }

  end(shards: readonly number[], seconds: number): void {
    const causes = this.causesOn(shards);
    for (const shard of shards) this.open.delete(shard);
    const level = causes.every((cause) => cause === STOPPED) ? 'info' : 'warn';
    this.log[level]({ shards, seconds, causes }, 'An outage is over.');
  }

  /** All that are open, as one. */
  summary(now: number): Outage | null {
    const [shards, since] = [this.down.ids, this.since(NO_SERVER)];
    if (since === undefined) return null;
    return { shards, seconds: Math.round((now - since) / SECOND), causes: this.causesOn(shards) };
  }

  get down(): ShardSet {
    return { ids: [...this.open.keys()], count: this.shardCount };
  }

  get isTotal(): boolean {
    return this.open.size === this.shardCount;
  }

  sinceOnShard(shard: number): number | undefined {
    return this.open.get(shard)?.since;
  }

  since(server: string): number | undefined {
    if (this.open.size === 0) return undefined;
    const since = Math.min(...this.shardsOf(server).map((shard) => this.sinceOnShard(shard) ?? Infinity));
    return since === Infinity ? undefined : since;
  }

  /** Play outside servers may come through any shard. */
  shardsOf(server: string): number[] {
    return server === NO_SERVER
      ? [...Array(this.shardCount).keys()]
      : [Number((BigInt(server) >> 22n) % BigInt(this.shardCount))];
  }

  private causesOn(shards: readonly number[]): string[] {
    return [...new Set(shards.flatMap((shard) => [...(this.open.get(shard)?.causes ?? [])]))];
  }
}
