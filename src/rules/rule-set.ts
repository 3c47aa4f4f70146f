export type ThrowId = string;

export interface Throw {
  readonly id: ThrowId;
  readonly emoji: string | null;
}

export interface RuleSet {
  readonly id: string;
  /** In a fixed order: a typed number is a place in this list. */
  readonly throws: readonly Throw[];
  /** One entry for every pair of different throws. */
  readonly wins: readonly (readonly [winner: ThrowId, loser: ThrowId])[];
  readonly unknownThrow: 'is-asked-again' | 'uses-up-round';
}

export function beats(rules: RuleSet, one: ThrowId, other: ThrowId): boolean {
  return rules.wins.some(([winner, loser]) => winner === one && loser === other);
}

export function findThrow(rules: RuleSet, id: ThrowId): Throw | undefined {
  return rules.throws.find((candidate) => candidate.id === id);
}
