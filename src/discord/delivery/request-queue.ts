import PQueue from 'p-queue';

/** Enough to use Discord's 50 requests a second, and few enough that none waits long inside discord.js. */
const IN_FLIGHT = { all: 32, server: 2, channel: 1 };

export const PRIORITY = { play: 3, message: 2, podiumCheck: 1, leaderboardCheck: 0 } as const;

/**
 * Orders the requests that take the bot's own token, which Discord limits for each channel and in all.
 * No server has more than a few places, and a higher priority passes the others at every stage.
 */
export class RequestQueue {
  private readonly queues = new Map<string, PQueue>();

  /** The requests about a server that go to no channel wait as if they had one. */
  add<T>(
    { server, channel = server }: { server: string; channel?: string },
    priority: number,
    send: () => Promise<T>,
  ): Promise<T> {
    const through = (stage: keyof typeof IN_FLIGHT, id: string, next: () => Promise<T>): Promise<T> =>
      this.queue(`${stage} ${id}`, IN_FLIGHT[stage]).add(next, { priority });
    return through('channel', channel, () => through('server', server, () => through('all', '', send)));
  }

  private queue(key: string, concurrency: number): PQueue {
    const queue =
      this.queues.get(key) ?? new PQueue({ concurrency }).on('idle', () => this.queues.delete(key));
    this.queues.set(key, queue);
    return queue;
  }
}
