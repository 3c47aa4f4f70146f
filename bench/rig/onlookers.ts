import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel, Exchange, Message, Person, StandIn } from '../../src/sandbox/index.ts';
import type { Clicks } from './clicks.ts';
import { at } from './crowd.ts';

export const THINKING_MS = { least: 1000, most: 2000 } as const;

/** Buttons of which a person means to press one, once. */
export interface Move {
  /** The same for as long as it is the same decision, whichever message offers it. */
  readonly key: string;
  readonly message: Message;
  readonly buttons: readonly string[];
  readonly onAnswer?: (exchange: Exchange) => void;
}

/** People who look at their channel when it changes, think, and press until they are answered. */
export class Onlookers {
  isPlaying = true;
  private readonly watching = new Map<Channel, (() => void)[]>();

  constructor(
    readonly discord: StandIn,
    readonly clicks: Clicks,
  ) {
    discord.onChange((channel) => this.wake(channel));
  }

  /** Makes each move that `look` finds, for as long as `stays`. */
  async follow(
    person: Person,
    channel: Channel,
    look: () => Move | null,
    stays = (): boolean => true,
  ): Promise<void> {
    const made = new Set<string>();
    const fresh = (): Move | null => {
      const move = look();
      return move && !made.has(move.key) ? move : null;
    };
    while (this.isPlaying && stays()) {
      if (!fresh()) {
        await this.change(channel);
        continue;
      }
      await think();
      // The message may have moved on meanwhile.
      const move = this.isPlaying && fresh();
      if (!move) continue;
      const exchange = await this.clicks.note(pressOne(this.discord, person, move));
      if (exchange.unanswered) continue;
      made.add(move.key);
      move.onAnswer?.(exchange);
    }
  }

  /** Runs a command until it is answered. */
  async run(...command: Parameters<StandIn['run']>): Promise<void> {
    while (this.isPlaying && (await this.clicks.note(this.discord.run(...command))).unanswered) await think();
  }

  change(channel: Channel): Promise<void> {
    const watchers = this.watching.get(channel) ?? [];
    this.watching.set(channel, watchers);
    return new Promise((resolve) => watchers.push(resolve));
  }

  stop(): void {
    this.isPlaying = false;
    for (const channel of this.watching.keys()) this.wake(channel);
  }

  private wake(channel: Channel): void {
    for (const watcher of this.watching.get(channel) ?? []) watcher();
    this.watching.delete(channel);
  }
}

export function think(): Promise<void> {
  return sleep(randomInt(THINKING_MS.least, THINKING_MS.most));
}

export function pressOne(discord: StandIn, person: Person, { message, buttons }: Move): Promise<Exchange> {
  return discord.press(person, message, at(buttons, randomInt(buttons.length)));
}
