export interface Round {
  readonly person: number;
  readonly own: number;
}

export const KEPT_ROUNDS = 1000;
/** The entry between two games. A round's entry holds the person's throw above the computer's. */
export const NEW_GAME = 0xff;

/** The latest rounds of one player, a byte each, with the boundaries of their games. */
export class History {
  readonly entries: number[];

  constructor(stored: Uint8Array = new Uint8Array()) {
    // With `Array.from`, this copy would be a fifth of the reader's work on a click.
    this.entries = new Array<number>(stored.length);
    for (let at = 0; at < stored.length; at++) this.entries[at] = stored[at] ?? NEW_GAME;
  }

  get isAtStartOfGame(): boolean {
    return (this.entries.at(-1) ?? NEW_GAME) === NEW_GAME;
  }

  /** Up to `count` rounds, the latest first. Habits run on into a rematch, so boundaries are passed over. */
  latest(count: number): Round[] {
    const rounds: Round[] = [];
    for (let at = this.entries.length - 1; at >= 0 && rounds.length < count; at--) {
      const entry = this.entries[at] ?? NEW_GAME;
      if (entry !== NEW_GAME) rounds.push({ person: entry >> 4, own: entry & 15 });
    }
    return rounds;
  }

  add({ person, own }: Round): void {
    this.append((person << 4) | own);
  }

  startGame(): void {
    this.append(NEW_GAME);
  }

  private append(entry: number): void {
    if (this.entries.length === KEPT_ROUNDS) this.entries.shift();
    this.entries.push(entry);
  }
}
