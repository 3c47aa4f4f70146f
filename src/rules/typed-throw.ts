import { EMOJI, withoutSkinTones } from './emoji.ts';
import { fold } from './fold.ts';
import type { RuleSet, Throw, ThrowId } from './rule-set.ts';

/** Gives a throw's name in one language. */
export type Namer = (id: ThrowId) => string;

export interface Languages {
  /** The player's language, the server's, then English. */
  readonly near: readonly Namer[];
  /** Every other. Only whole names are read in these. */
  readonly far: readonly Namer[];
}

/** From the first character to the last that is no quotation mark, markup or end punctuation. */
const CORE = /[^\s"'“”„‘’«»「」『』`*_:.,;!?¡¿。、()[\]](?:.*[^\s"'“”„‘’«»「」『』`*_:.,;!?。、()[\]])?/u;

/** The throws that a typed text can mean: one if it is clear, several if it is ambiguous. */
export function readTypedThrow(rules: RuleSet, typed: string, languages: Languages): Throw[] {
  const whole = readOne(rules, typed, languages);
  if (whole.length > 0) return whole;
  // "🪨 Rock", as on the button. The emoji of another throw makes it ambiguous.
  const [emoji] = typed.match(EMOJI) ?? [];
  const named = emoji ? readOne(rules, typed.replace(emoji, ' '), languages) : [];
  if (!emoji || named.length === 0) return [];
  const pictured = readOne(rules, emoji, languages);
  const both = named.filter((candidate) => pictured.includes(candidate));
  return both.length > 0
    ? both
    : rules.throws.filter((each) => named.includes(each) || pictured.includes(each));
}

function readOne({ throws }: RuleSet, typed: string, { near, far }: Languages): Throw[] {
  const exact = foldName(typed);
  const text = bare(exact);
  if (text === '') return [];
  const wholly = (namers: readonly Namer[]): Throw[][] => {
    const spellings = ({ id, emoji }: Throw, index: number): string[] =>
      [String(index + 1), emoji ?? '', ...namers.map((nameOf) => nameOf(id))].map(foldName);
    return [
      throws.filter((each, index) => spellings(each, index).includes(exact)),
      throws.filter((each, index) => spellings(each, index).map(bare).includes(text)),
    ];
  };
  const readings = [
    ...near.flatMap((nameOf) => wholly([nameOf])),
    ...near.map((nameOf) => throws.filter(({ id }) => foldName(nameOf(id)).startsWith(text))),
    ...wholly(far),
  ];
  return readings.find((found) => found.length > 0) ?? [];
}

function bare(text: string): string {
  return CORE.exec(withoutSkinTones(text))?.[0] ?? '';
}

/** Japanese is typed in hiragana, so ぐー is グー. Each katakana lies 0x60 after its hiragana. */
function foldName(text: string): string {
  return fold(text).replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}
