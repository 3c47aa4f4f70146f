import type { Exchange } from '../../src/sandbox/index.ts';

export const ANSWER_WITHIN_MS = 3000;

/** Keeps count of one crowd's clicks and commands, and of how long each waited for its answer. */
export class Clicks {
  made = 0;
  /** Infinity for one that was never answered. */
  readonly waits: number[] = [];
  private isOpen = true;
  private readonly awaited = new Set<Promise<Exchange>>();

  async note(click: Promise<Exchange>): Promise<Exchange> {
    this.made++;
    if (!this.isOpen) return click;
    this.awaited.add(click);
    const exchange = await click;
    this.awaited.delete(click);
    this.waits.push(exchange.answeredAfterMs ?? Infinity);
    return exchange;
  }

  /** Times no more clicks, and resolves once the earlier ones are answered or given up. */
  async close(): Promise<void> {
    this.isOpen = false;
    await Promise.all(this.awaited);
  }
}
