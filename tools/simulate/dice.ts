import { hash } from 'node:crypto';
import { SeededRandom } from '../reader/seeded-random.ts';

/** How much a seed likes each thing. With some off and some frequent, one seed goes deep where an even mix would not. */
const LIKINGS = [0, 0.3, 1, 1, 4];

export class Dice extends SeededRandom {
  private readonly likings = new Map<string, number>();

  constructor(readonly seed: number) {
    super(seed);
  }

  chance(share: number): boolean {
    return this.fraction() < share;
  }

  any<T>(items: readonly T[]): T {
    return this.weighted(items, () => 1);
  }

  weighted<T>(items: readonly T[], weigh: (item: T, index: number) => number): T {
    const weights = items.map(weigh);
    let left = this.fraction() * weights.reduce((sum, weight) => sum + weight, 0);
    const index = weights.findIndex((weight) => {
      left -= weight;
      return left < 0;
    });
    const item = items[Math.max(index, 0)];
    if (item === undefined) throw new Error('There is nothing to pick from.');
    return item;
  }

  /** It depends on the seed and the name alone, so that a new feature leaves the rest of a seed's mix as it was. */
  liking(name: string): number {
    const known = this.likings.get(name);
    const liking =
      known ?? LIKINGS[hash('sha256', `${this.seed} ${name}`, 'buffer').readUInt16BE() % LIKINGS.length];
    this.likings.set(name, liking ?? 1);
    return liking ?? 1;
  }
}
