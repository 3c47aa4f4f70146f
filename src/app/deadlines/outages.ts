import { NO_SERVER } from '../../match/game.ts';
import type { ShardSet } from '../../store/tables/deadlines.ts';

/** On which shards people cannot play, and since when. An outage lasts until it has been made up for. */
export class Outages {
  /** Set on logging in. */
  shardCount = 1;
  private readonly starts = new Map<number, number>();

  /** Null stands for every shard. */
  begin(shard: number | null, since: number): void {
    for (const id of shard === null ? Array(this.shardCount).keys() : [shard])
      this.starts.set(id, Math.min(since, this.starts.get(id) ?? since));
  }

  end(shards: readonly number[]): void {
    for (const shard of shards) this.starts.delete(shard);
  }

  get down(): ShardSet {
    return { ids: [...this.starts.keys()], count: this.shardCount };
  }

  get isTotal(): boolean {
    return this.starts.size === this.shardCount;
  }

  sinceOnShard(shard: number): number | undefined {
    return this.starts.get(shard);
  }

  since(server: string): number | undefined {
    if (this.starts.size === 0) return undefined;
    const since = Math.min(...this.shardsOf(server).map((shard) => this.starts.get(shard) ?? Infinity));
    return since === Infinity ? undefined : since;
  }

  /** Play outside servers may come through any shard. */
  shardsOf(server: string): number[] {
    return server === NO_SERVER
      ? [...Array(this.shardCount).keys()]
      : [Number((BigInt(server) >> 22n) % BigInt(this.shardCount))];
  }
}
