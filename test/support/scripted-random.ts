import { createHash } from 'node:crypto';
import type { Random } from '../../src/opponents/random.ts';

/** Answers from its script while that lasts, and from its seed afterwards. */
export class ScriptedRandom implements Random {
  readonly script: number[] = [];
  private draws = 0;

  constructor(private readonly seed = 1) {}

  below(bound: number) {
    return this.script.shift() ?? this.next().readUIntBE(0, 6) % bound;
  }

  nonce() {
    return this.next().toString('hex', 0, 16);
  }

  private next() {
    return createHash('sha256')
      .update(`${this.seed}:${this.draws++}`)
      .digest();
  }
}
