import { fold } from './fold.ts';
import { tokensOf } from './tokens.ts';

/**
 * The words that sayings are read by. In the first seven lists, `#` stands for the first throw, `@` for the
 * second, `_` for a word, `*` for a few words or none, and `$` for the saying's end.
 */
export interface Phrases {
  /** The first throw loses. */
  readonly losing: readonly string[];
  /** Needed only to turn back from a losing phrase, since any other verb wins too. */
  readonly winning: readonly string[];
  /** They win, although they contain a losing phrase: "is feared by". */
  readonly lookalikes: readonly string[];
  /** In a heading or a note, these may turn the sayings round. */
  readonly headings: readonly string[];
  /** Refused, unless they are part of a losing phrase. */
  readonly unclear: readonly string[];
  readonly negations: readonly string[];
  readonly ties: readonly string[];
  readonly conjunctions: readonly string[];
  readonly articles: readonly string[];
  /** Those that a list may repeat, as in "loses to Rock and to Paper". */
  readonly prepositions: readonly string[];
  /** Pronouns that can only be the subject of their clause. */
  readonly relatives: readonly string[];
  /** What built-in throws are called, such as `rock-stone`. */
  readonly throws: readonly string[];
  /** Pairs of endings, such as `y-ies`. */
  readonly plurals: readonly string[];
}

/** The words before, between and after the two throws of a saying. */
export interface Frame {
  readonly lead: string;
  readonly verb: string;
  readonly tail: string;
}

const PATTERN_KINDS = [
  'losing',
  'winning',
  'lookalikes',
  'headings',
  'unclear',
  'negations',
  'ties',
] as const;
type Patterns = Readonly<Record<(typeof PATTERN_KINDS)[number], RegExp>>;

export const FORWARD = /[>＞→⇒⇨⟶⟹➔➜➝➞➡⮕▶►]/u;
const BACKWARD = /[<＜←⇐⇦⟵⟸⬅◀◄]/u;
const SEPARATOR = /^[,;&/+…、，；＆／・•]$/u;
const WORD_OR_SIGN = /[\p{L}\p{M}\p{N}]+['’]?|./gsu;
const PATTERNS: Readonly<Record<string, string>> = { '*': '(?: [^ #@]+){0,6}', _: ' [^ #@$]+' };

export class Grammar {
  readonly #phrases: Phrases;
  readonly #patterns: Patterns;

  constructor(phrases: Phrases) {
    this.#phrases = phrases;
    const entries = PATTERN_KINDS.map((kind) => [kind, patternOf(phrases[kind])]);
    this.#patterns = Object.fromEntries(entries);
  }

  is(kind: 'conjunctions' | 'articles' | 'prepositions' | 'relatives', word: string): boolean {
    return this.#phrases[kind].includes(word.toLowerCase().replace("'", '’'));
  }

  isSeparator(word: string): boolean {
    return SEPARATOR.test(word) || this.is('conjunctions', word);
  }

  /** Whether the text does more than join the items of a list. */
  hasVerb(text: string): boolean {
    const isVerb = (word: string): boolean =>
      /\p{L}/u.test(word) &&
      !this.isSeparator(word) &&
      !this.is('articles', word) &&
      !this.is('prepositions', word);
    return FORWARD.test(text) || BACKWARD.test(text) || wordsOf(text).some(isVerb);
  }

  has(kind: keyof Patterns, text: string): boolean {
    return this.#patterns[kind].test(spaced(text));
  }

  /** What the first throw does against the second. Any verb wins, unless something says otherwise. */
  outcome({ lead, verb, tail }: Frame): 'wins' | 'surely-wins' | 'loses' | 'ties' | 'unclear' {
    const { losing, winning, lookalikes, unclear, negations, ties } = this.#patterns;
    const [before, between, after] = [lead, verb, tail].map((part) => spaced(part.replace(/[#@$]/g, ' ')));
    const text = `${before}#${`${between}@${after}`.replace(lookalikes, ' -')}$ `;
    if (ties.test(text)) return 'ties';
    if (negations.test(text)) return 'unclear';
    const found = losing.exec(text);
    const rest = text.replace(losing, ' -');
    if (unclear.test(rest)) return 'unclear';
    if (found) {
      const isVerb = found.index > text.indexOf('#') && found.index < text.indexOf('@');
      const [restOfVerb = ''] = rest.split('@');
      return isVerb && !winning.test(restOfVerb) ? 'loses' : 'unclear';
    }
    if (BACKWARD.test(verb)) return FORWARD.test(verb) || /[\p{L}\p{N}]/u.test(verb) ? 'unclear' : 'loses';
    return winning.test(text) || FORWARD.test(verb) ? 'surely-wins' : 'wins';
  }

  /** A folded word's plurals, or its singulars. Some are no real words, and so are never typed. */
  otherNumbers(word: string): string[] {
    return this.#phrases.plurals.flatMap((endings) => {
      const [one = '', many = ''] = fold(endings).split('-');
      const swap = (from: string, to: string): string[] =>
        word.endsWith(from) ? [word.slice(0, word.length - from.length) + to] : [];
      return word.length < 3
        ? []
        : [...swap(one, many), ...swap(many, one)].filter(({ length }) => length >= 3);
    });
  }
}

/** Unlike `tokensOf`, this keeps Japanese in one piece, so that a と inside a verb joins no list. */
export function wordsOf(text: string): string[] {
  return text.match(WORD_OR_SIGN) ?? [];
}

/** Accents stay, since they tell Portuguese "é" (is) from "e" (and). Normalising would make "no" of № and Nº. */
function spaced(text: string): string {
  const tokens = tokensOf(text.replace(/[№º]/g, '°').normalize('NFKC').toLowerCase().replaceAll('’', "'"));
  return ['', ...tokens.filter((token) => token !== ' '), ''].join(' ');
}

function patternOf(phrases: readonly string[]): RegExp {
  const sources = phrases
    .toSorted((one, other) => other.length - one.length)
    .map((phrase) =>
      spaced(phrase)
        .trim()
        .split(' ')
        .map((token) => PATTERNS[token] ?? ` ${token.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}`)
        .join(''),
    );
  return new RegExp(`(?:${sources.join('|')})(?= )`);
}
