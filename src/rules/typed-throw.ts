import { fold } from './fold.ts';
import type { RuleSet, Throw, ThrowId } from './rule-set.ts';

/**
 * The throws that a typed text can mean: one if it is clear, several if it is ambiguous.
 * A name, number or emoji is exact and wins over a mere beginning.
 */
export function readTypedThrow(rules: RuleSet, typed: string, namesOf: (id: ThrowId) => string[]): Throw[] {
  const text = foldName(typed);
  if (text === '') return [];
  const names = (candidate: Throw): string[] => namesOf(candidate.id).map(foldName);
  const exact = rules.throws.filter((candidate, index) =>
    [String(index + 1), fold(candidate.emoji ?? ''), ...names(candidate)].includes(text),
  );
  if (exact.length > 0) return exact;
  return rules.throws.filter((candidate) => names(candidate).some((name) => name.startsWith(text)));
}

/** Japanese is typed in hiragana, so ぐー is グー. Each katakana lies 0x60 after its hiragana. */
function foldName(text: string): string {
  return fold(text).replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}
