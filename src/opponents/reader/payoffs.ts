import type { RuleSet, ThrowId } from '../../rules/rule-set.ts';
import { equilibrium } from './equilibrium.ts';

/** A rule set as numbers. A throw is its place in the rule set's list. */
export class Payoffs {
  private static readonly known = new WeakMap<RuleSet, Payoffs>();

  readonly ids: readonly ThrowId[];
  readonly size: number;
  /** The mix that cannot be beaten: uniform in a balanced game. */
  readonly safeMix: readonly number[];
  private readonly table: Int8Array;
  private readonly alikeCounts: number[];

  static of(rules: RuleSet): Payoffs {
    const payoffs = Payoffs.known.get(rules) ?? new Payoffs(rules);
    Payoffs.known.set(rules, payoffs);
    return payoffs;
  }

  private constructor(private readonly rules: RuleSet) {
    this.ids = rules.throws.map(({ id }) => id);
    this.size = this.ids.length;
    this.table = new Int8Array(this.size * this.size);
    for (const [winner, loser] of rules.wins) {
      this.table[this.placeOf(winner) * this.size + this.placeOf(loser)] = 1;
      this.table[this.placeOf(loser) * this.size + this.placeOf(winner)] = -1;
    }
    this.alikeCounts = this.ids.flatMap((_, from) => {
      const scores = this.ids.map((_, place) => this.score(place, from));
      return scores.map((score) => scores.filter((other) => other === score).length);
    });
    this.safeMix = equilibrium(this.size, (one, other) => this.score(one, other));
  }

  /** 1, 0 or -1, for the side that throws `one`. */
  score(one: number, other: number): number {
    return this.table[one * this.size + other] ?? 0;
  }

  /** 0 if `one` loses to `other`, 1 if they are the same and 2 if it wins. */
  relation(one: number, other: number): number {
    return this.score(one, other) + 1;
  }

  /** The mean score of a throw against a mix of throws. */
  scoreAgainst(one: number, mix: readonly number[]): number {
    let sum = 0;
    for (let other = 0; other < this.size; other++) sum += this.score(one, other) * (mix[other] ?? 0);
    return sum;
  }

  /** How many throws score against `from` as `place` does, itself included. */
  alike(place: number, from: number): number {
    return this.alikeCounts[from * this.size + place] ?? 1;
  }

  placeOf(id: ThrowId): number {
    const place = this.ids.indexOf(id);
    if (place === -1) throw new RangeError(`"${id}" is not a throw of ${this.rules.id}.`);
    return place;
  }

  idAt(place: number): ThrowId {
    const id = this.ids[place];
    if (id === undefined) throw new RangeError(`${this.rules.id} has no throw at place ${place}.`);
    return id;
  }
}
