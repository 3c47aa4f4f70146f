import type { Random } from '../../src/opponents/random.ts';

/** Repeatable draws for measuring: a Weyl sequence through MurmurHash3's finaliser. */
export class SeededRandom implements Random {
  private counter: number;

  constructor(seed: number) {
    this.counter = scramble(seed);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.counter = (this.counter + 0x9e3779b9) | 0;
    return scramble(this.counter) / 2 ** 32;
  }

  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  nonce(): string {
    return Array.from({ length: 32 }, () => this.below(16).toString(16)).join('');
  }
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
