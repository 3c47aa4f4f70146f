import { RequestMethod } from 'discord.js';
import QuickLRU from 'quick-lru';
import { TOKEN_LIFE } from './courier.ts';
import type { Sender } from './sender.ts';

const RECEIPTS_KEPT = 5000;

export interface Receipt {
  readonly token: string;
  readonly tokenAt: number;
  readonly message: string;
}

/**
 * The private confirmations of throws in a last standing. Each deletes its player's last, or in a few rounds
 * they would push the board off a phone's screen. One that is forgotten merely stays.
 */
export class Receipts {
  private readonly latest = new QuickLRU<string, Receipt>({ maxSize: RECEIPTS_KEPT });

  constructor(private readonly sender: Sender) {}

  async replace(tournament: number, userId: string, receipt: Receipt): Promise<void> {
    const key = `${tournament} ${userId}`;
    const last = this.latest.get(key);
    this.latest.set(key, receipt);
    if (last && receipt.tokenAt - last.tokenAt < TOKEN_LIFE)
      await this.sender.changeByToken(RequestMethod.Delete, last.token, last.message);
  }
}
