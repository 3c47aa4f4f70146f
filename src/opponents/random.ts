import type { RuleSet, ThrowId } from '../rules/rule-set.ts';

export interface Random {
  /** A whole number from 0 to `bound - 1`, each as likely as the others. */
  below(bound: number): number;
  /** 32 hex digits. */
  nonce(): string;
}

export function pick<T>(items: readonly T[], random: Random): T {
  const item = items[random.below(items.length)];
  if (item === undefined) throw new RangeError('The random source answered outside its bound.');
  return item;
}

export function randomThrow(rules: RuleSet, random: Random): ThrowId {
  return pick(rules.throws, random).id;
}
