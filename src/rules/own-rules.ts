import { fold } from './fold.ts';
import type { RuleSet, Throw, ThrowId } from './rule-set.ts';
import { type Mention, parseSaying, type Saying, tokenize } from './saying.ts';

export const OWN_LIMITS = {
  leastThrows: 3,
  mostThrows: 15,
  name: 24,
  verb: 40,
  title: 60,
  text: 4000,
} as const;

export type OwnRules = Omit<RuleSet, 'id'> & Required<Pick<RuleSet, 'wording'>>;

export interface RulesProblem {
  readonly problem:
    | 'unreadable'
    | 'emoji-code'
    | 'name-too-long'
    | 'verb-too-long'
    | 'beats-itself'
    | 'contradiction'
    | 'said-twice'
    | 'two-emoji'
    | 'too-few'
    | 'too-many'
    | 'missing-pair';
  readonly details: Readonly<Record<string, string | number>>;
}

type Numbered = Saying & { readonly line: number };

interface Named {
  readonly key: string;
  readonly name: string;
  readonly emoji: string | null;
  /** Where it first appears. */
  readonly line: number;
}

/** Neither a bullet nor loose punctuation can be read into it. */
const PLAIN_NAME = /^(?!\d+[.)])[\p{L}\p{N}]\S*(?: \S*[\p{L}\p{N}]\S*)*$/u;
const EMOJI_CODE = /<a?:\w+:\d+>|:[a-z][\w+-]*:/i;

/** Reads one saying a line. Throws are listed in the order in which they first appear. */
export function parseRules(title: string, text: string): OwnRules | RulesProblem {
  const sayings = readSayings(text);
  if ('problem' in sayings) return sayings;
  const named = collectThrows(sayings);
  if ('problem' in named) return named;
  const distinct = checkPairs(sayings, named);
  if ('problem' in distinct) return distinct;

  const throws = withIds(named);
  const idOf = ({ name }: Mention): ThrowId =>
    throws[named.findIndex(({ key }) => key === fold(name))]?.id ?? '';
  return {
    throws,
    wins: distinct.map(({ winner, loser }) => [idOf(winner), idOf(loser)]),
    unknownThrow: 'is-asked-again',
    wording: { title, names: named.map(({ name }) => name), verbs: distinct.map(({ verb }) => verb) },
  };
}

/** The inverse of `parseRules`, and as short as it can be, since it has to fit the form again. */
export function writeRules({ throws, wins, wording: { names, verbs } }: OwnRules): string {
  const introduced = new Set<ThrowId>();
  const mention = (id: ThrowId): string => {
    const index = throws.findIndex((candidate) => candidate.id === id);
    const name = names[index] ?? '';
    const isFirst = !introduced.has(id);
    introduced.add(id);
    const isPartOfAnother = names.some(
      (other) => other !== name && fold(other).includes(fold(name)) && other.includes(' '),
    );
    const needsQuotes = isPartOfAnother || !PLAIN_NAME.test(name) || (isFirst && name.includes(' '));
    return [isFirst && throws[index]?.emoji, needsQuotes ? `"${name}"` : name].filter(Boolean).join(' ');
  };
  return wins
    .map(([winner, loser], index) => `${mention(winner)} ${verbs[index]} ${mention(loser)}`)
    .join('\n');
}

function readSayings(text: string): Numbered[] | RulesProblem {
  const lines = text.split(/\r\n|[\n\r\u2028\u2029]/).map((typed) => ({ typed, tokens: tokenize(typed) }));
  const quoted = lines.flatMap(({ tokens }) => tokens ?? []).filter(({ kind }) => kind === 'quoted');
  const longNames = new Set(quoted.map((token) => fold(token.text)));
  const sayings: Numbered[] = [];
  for (const [index, { typed, tokens }] of lines.entries()) {
    if (tokens?.length === 0) continue;
    const line = index + 1;
    const saying = tokens && parseSaying(tokens, longNames);
    if (!saying)
      return { problem: 'unreadable', details: { line, typed: [...typed.trim()].slice(0, 100).join('') } };
    const code = EMOJI_CODE.exec(typed)?.[0];
    if (code) return { problem: 'emoji-code', details: { line, code: code.slice(0, 100) } };
    if ([saying.winner, saying.loser].some(({ name }) => name.length > OWN_LIMITS.name)) {
      return { problem: 'name-too-long', details: { line, limit: OWN_LIMITS.name } };
    }
    if (saying.verb.length > OWN_LIMITS.verb)
      return { problem: 'verb-too-long', details: { line, limit: OWN_LIMITS.verb } };
    sayings.push({ ...saying, line });
  }
  return sayings;
}

function collectThrows(sayings: readonly Numbered[]): Named[] | RulesProblem {
  const found = new Map<string, Named>();
  for (const { winner, loser, line } of sayings) {
    if (fold(winner.name) === fold(loser.name))
      return { problem: 'beats-itself', details: { line, name: winner.name } };
    for (const mention of [winner, loser]) {
      const key = fold(mention.name);
      const known = found.get(key) ?? { key, name: mention.name, emoji: null, line };
      const [emoji = null, another] = new Set([...(known.emoji ? [known.emoji] : []), ...mention.emoji]);
      if (another) return { problem: 'two-emoji', details: { line, name: known.name } };
      found.set(key, {
        ...known,
        emoji,
        name: hasMixedCase(mention.name) && !hasMixedCase(known.name) ? mention.name : known.name,
      });
      if (found.size > OWN_LIMITS.mostThrows) {
        return { problem: 'too-many', details: { line, name: mention.name, limit: OWN_LIMITS.mostThrows } };
      }
    }
  }
  if (found.size >= OWN_LIMITS.leastThrows) return [...found.values()];
  return { problem: 'too-few', details: { limit: OWN_LIMITS.leastThrows } };
}

/** Gives the sayings without repeats, if they decide every pair once. */
function checkPairs(sayings: readonly Numbered[], named: readonly Named[]): Numbered[] | RulesProblem {
  const pairs = new Map<string, Numbered>();
  const keyOf = (...names: string[]): string => names.map(fold).sort().join('\n');
  for (const saying of sayings) {
    const { winner, loser, verb, line } = saying;
    const earlier = pairs.get(keyOf(winner.name, loser.name)) ?? saying;
    const details = { line, earlier: earlier.line, first: winner.name, second: loser.name };
    if (fold(earlier.winner.name) !== fold(winner.name)) return { problem: 'contradiction', details };
    if (fold(earlier.verb) !== fold(verb)) return { problem: 'said-twice', details };
    pairs.set(keyOf(winner.name, loser.name), earlier);
  }
  const missing = named.flatMap((first, index) =>
    named
      .slice(index + 1)
      .flatMap((second) => (pairs.has(keyOf(first.key, second.key)) ? [] : { first, second })),
  );
  if (!missing[0]) return [...pairs.values()];
  const { first, second } = missing[0];
  const details = { first: first.name, firstLine: first.line, second: second.name, secondLine: second.line };
  return { problem: 'missing-pair', details: { ...details, more: missing.length - 1 } };
}

/** An id goes into buttons and into a seal's shell command, so it is plain ASCII: the name, or else its number. */
function withIds(named: readonly Named[]): Throw[] {
  const slugs = named.map(({ key }) => key.replaceAll(' ', '-'));
  return named.map(({ emoji }, index) => {
    const slug = slugs[index] ?? '';
    const isUsable = /^[a-z][a-z0-9-]{0,39}$/.test(slug) && slugs.indexOf(slug) === index;
    return { id: isUsable ? slug : String(index + 1), emoji };
  });
}

function hasMixedCase(name: string): boolean {
  return name !== name.toLowerCase() && name !== name.toUpperCase();
}
