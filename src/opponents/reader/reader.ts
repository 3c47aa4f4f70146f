import type { RuleSet, ThrowId } from '../../rules/rule-set.ts';
import type { Random } from '../random.ts';
import { Payoffs } from './payoffs.ts';

const VERSION = 0;
const KEPT_ROUNDS = 200;
const GRAIN = 2 ** 30;

/** The computer that learns one player's habits in one rule set. */
export class Reader {
  private readonly payoffs: Payoffs;
  private seen: number[];

  constructor(rules: RuleSet, memory: Uint8Array | null) {
    this.payoffs = Payoffs.of(rules);
    this.seen = memory ? [...memory.subarray(1)] : [];
  }

  startGame(): void {
    this.seen = [...this.seen, this.payoffs.size].slice(-KEPT_ROUNDS);
  }

  observe(person: ThrowId, _own: ThrowId): void {
    this.seen = [...this.seen, this.payoffs.placeOf(person)].slice(-KEPT_ROUNDS);
  }

  choose(random: Random): ThrowId {
    const { payoffs, seen } = this;
    const followers = seen.filter((place, at) => place < payoffs.size && seen[at - 1] === seen.at(-1));
    const values = payoffs.safeMix.map((_, own) =>
      followers.reduce((sum, next) => sum + payoffs.score(own, next), 0),
    );
    let left = random.below(GRAIN) / GRAIN;
    if (Math.max(...values) > 0) return payoffs.idAt(values.indexOf(Math.max(...values)));
    for (const [place, share] of payoffs.safeMix.entries()) {
      left -= share;
      if (left < 0) return payoffs.idAt(place);
    }
    return payoffs.idAt(payoffs.safeMix.findLastIndex((share) => share > 0));
  }

  toMemory(): Uint8Array {
    return Uint8Array.of(VERSION, ...this.seen);
  }
}
