import type { RuleSet, ThrowId } from '../../rules/rule-set.ts';
import { equilibrium } from './equilibrium.ts';

/** A rule set as numbers. A throw is its place in the rule set's list. */
export class Payoffs {
  private static readonly known = new WeakMap<RuleSet, Payoffs>();

  readonly size: number;
  /** The mix that cannot be beaten: uniform in a balanced game. */
  readonly safeMix: readonly number[];
  private readonly table: Int8Array;

  static of(rules: RuleSet): Payoffs {
    const payoffs = Payoffs.known.get(rules) ?? new Payoffs(rules);
    Payoffs.known.set(rules, payoffs);
    return payoffs;
  }

  private constructor(private readonly rules: RuleSet) {
    this.size = rules.throws.length;
    this.table = new Int8Array(this.size * this.size);
    for (const [winner, loser] of rules.wins) {
      this.table[this.placeOf(winner) * this.size + this.placeOf(loser)] = 1;
      this.table[this.placeOf(loser) * this.size + this.placeOf(winner)] = -1;
    }
    this.safeMix = equilibrium(this.size, (one, other) => this.score(one, other));
  }

  /** 1, 0 or -1, for the side that throws `one`. */
  score(one: number, other: number): number {
    return this.table[one * this.size + other] ?? 0;
  }

  placeOf(id: ThrowId): number {
    const place = this.rules.throws.findIndex((candidate) => candidate.id === id);
    if (place === -1) throw new RangeError(`"${id}" is not a throw of ${this.rules.id}.`);
    return place;
  }

  idAt(place: number): ThrowId {
    const found = this.rules.throws[place];
    if (!found) throw new RangeError(`${this.rules.id} has no throw at place ${place}.`);
    return found.id;
  }
}
