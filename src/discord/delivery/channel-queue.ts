import PQueue from 'p-queue';

/** Enough to use Discord's 50 requests a second, and few enough that none waits long inside discord.js. */
const IN_FLIGHT = { all: 32, server: 2, channel: 1 };

/**
 * Orders the requests that take the bot's own token, which Discord limits for each channel and in all.
 * No server has more than a few places, and an urgent request passes the others at every stage.
 */
export class ChannelQueue {
  private readonly queues = new Map<string, PQueue>();

  add<T>(
    { server, channel }: { server: string; channel: string },
    isUrgent: boolean,
    send: () => Promise<T>,
  ): Promise<T> {
    const through = (stage: keyof typeof IN_FLIGHT, id: string, next: () => Promise<T>): Promise<T> =>
      this.queue(`${stage} ${id}`, IN_FLIGHT[stage]).add(next, { priority: Number(isUrgent) });
    return through('channel', channel, () => through('server', server, () => through('all', '', send)));
  }

  private queue(key: string, concurrency: number): PQueue {
    const queue =
      this.queues.get(key) ?? new PQueue({ concurrency }).on('idle', () => this.queues.delete(key));
    this.queues.set(key, queue);
    return queue;
  }
}
