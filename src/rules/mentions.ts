import { EMOJI_CODE, withoutSkinTones } from './emoji.ts';
import { fold } from './fold.ts';
import type { Grammar } from './grammar.ts';
import { QUOTES, tokensOf } from './tokens.ts';

export interface Named {
  readonly name: string;
  /** Null also where the emoji is the name, so that it is not shown twice. */
  readonly emoji: string | null;
}

/** A place where a line names a throw. */
export interface Mention {
  /** The throw's place in the list. */
  readonly place: number;
  readonly text: string;
  /** `listed` is letter for letter; `folded` differs in case or accents; `loose` in number or article. */
  readonly match: 'listed' | 'folded' | 'loose' | 'emoji';
  /** What follows, up to the next mention, without markup or notes. */
  after: string;
}

export interface Passage {
  /** What comes before the first mention. */
  lead: string;
  readonly mentions: Mention[];
  /** What a whole line has in parentheses. */
  notes?: string;
}

interface Spelling {
  readonly place: number;
  readonly match: Mention['match'];
  /** For each token, the keys that it may have. */
  readonly keys: readonly (readonly string[])[];
}

const MARKUP = /^[*_~`|\\]$/;
const ENCLOSING = new Set([...QUOTES, '[', ']']);

/** The form in which names are compared. A hyphen counts as a space. */
export function keysOf(name: string): string[] {
  return tokensOf(name).map(keyOf).filter(Boolean);
}

/** Gives a function that finds these throws in a line, the longest name first. */
export function mentionFinder(named: readonly Named[], grammar: Grammar): (line: string) => Passage {
  const spellings = new Map<string, Spelling[]>();
  for (const spelling of spellingsOf(named, grammar))
    for (const key of new Set(spelling.keys[0]))
      spellings.set(key, [...(spellings.get(key) ?? []), spelling]);

  return (line) => {
    const tokens = tokensOf(line);
    const keyed = tokens.map((token, at) => ({ key: keyOf(token), at })).filter(({ key }) => key !== '');
    const passage: Required<Passage> = { lead: '', mentions: [], notes: '' };
    let openNotes = 0;
    let next = 0;
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] ?? '';
      const key = keyed[next]?.at === at ? (keyed[next++]?.key ?? '') : '';
      if (openNotes > 0) passage.notes += key === ')' ? ' $ ' : token;
      const fits = ({ keys }: Spelling): boolean =>
        keys.every((allowed, offset) => allowed.includes(keyed[next - 1 + offset]?.key ?? ''));
      const spelling = openNotes === 0 && onlyBest(spellings.get(key)?.filter(fits) ?? []);
      if (spelling) {
        next += spelling.keys.length - 1;
        const end = keyed[next - 1]?.at ?? at;
        addMention(passage, spelling, tokens.slice(at, end + 1), named);
        at = end;
      } else if (key === '(') openNotes++;
      else if (key === ')' && openNotes > 0) openNotes--;
      else if (openNotes === 0 && !isMarkup(token)) append(passage, token);
    }
    passage.lead = passage.lead.replace(/ +/g, ' ');
    for (const mention of passage.mentions) mention.after = mention.after.replace(/ +/g, ' ');
    return passage;
  };
}

export function append(passage: Passage, text: string): void {
  const last = passage.mentions.at(-1);
  if (last) last.after += text;
  else passage.lead += text;
}

export function textOf({ lead, mentions }: Passage): string {
  return lead + mentions.map(({ text, after }) => text + after).join('');
}

function keyOf(token: string): string {
  return token === ' ' || token === '-' || MARKUP.test(token) ? '' : fold(token).replace('’', "'");
}

function isMarkup(token: string): boolean {
  return MARKUP.test(token) || ENCLOSING.has(token) || EMOJI_CODE.test(token);
}

function spellingsOf(named: readonly Named[], grammar: Grammar): Spelling[] {
  const tones = ['', '🏻', '🏼', '🏽', '🏾', '🏿'];
  const inEveryTone = (key: string): string[] => {
    const [first, ...rest] = withoutSkinTones(key);
    return /\p{EBase}/u.test(key) ? tones.map((tone) => first + tone + rest.join('')) : [];
  };
  const loosely = (keys: string[]): string[][] =>
    keys.map((key) => [key, ...grammar.otherNumbers(key), ...inEveryTone(key)]);
  return named.flatMap(({ name, emoji }, place): Spelling[] => {
    const keys = keysOf(name);
    const [, article = '', bare = ''] = /^(\p{L}+['’]?) ?(.*)/u.exec(name) ?? [];
    return [
      { place, match: 'folded', keys: keys.map((key) => [key]) },
      { place, match: 'emoji', keys: keysOf(emoji ?? '').map((key) => [key]) },
      { place, match: 'loose', keys: loosely(keys) },
      { place, match: 'loose', keys: loosely(keysOf(emoji ?? '')) },
      { place, match: 'loose', keys: grammar.is('articles', article) ? loosely(keysOf(bare)) : [] },
    ];
  });
}

/** The longest and closest spelling, unless two throws share it. */
function onlyBest(fitting: readonly Spelling[]): Spelling | undefined {
  const rank = ({ keys, match }: Spelling): number => 3 * keys.length + ['emoji', 'folded'].indexOf(match);
  const [best, ...others] = fitting.toSorted((one, other) => rank(other) - rank(one));
  return others.some((other) => best && rank(other) === rank(best) && other.place !== best.place)
    ? undefined
    : best;
}

function addMention(
  passage: Passage,
  { place, match }: Spelling,
  tokens: string[],
  named: readonly Named[],
): void {
  const typed = tokens.join('');
  const mention: Mention =
    typed === named[place]?.name
      ? { place, match: 'listed', text: typed, after: '' }
      : { place, match, text: tokens.filter((token) => !isMarkup(token)).join(''), after: '' };
  const last = passage.mentions.at(-1);
  // A name with its emoji beside it is one mention.
  const isSame = last?.place === place && last.after.trim() === '';
  if (isSame && last.match === 'emoji') passage.mentions.splice(-1, 1, mention);
  else if (!isSame || match !== 'emoji') passage.mentions.push(mention);
}
