import { clipped, type Fault, OWN_LIMITS } from './draft.ts';
import { EMOJI, EMOJI_CODE, standardEmoji } from './emoji.ts';
import { fold } from './fold.ts';
import type { Grammar } from './grammar.ts';
import { keysOf, type Named } from './mentions.ts';
import { linesOf, QUOTES } from './tokens.ts';

const QUOTE = new RegExp(`[${QUOTES}[\\]]`, 'g');
const QUOTED = new RegExp(`[${QUOTES}]([^${QUOTES}]*)[${QUOTES}]`);
const ENTRY = new RegExp(`(?:${QUOTED.source}|[(（][^()（）]*[)）]|[^,、，､;；])+`, 'g');
const NOTE = /[(（][^()（）]*[)）]/g;
const NUMBERING = /^\P{L}{0,4}?\d+[.)](?!\d)/u;
const NAME = /[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}+#])?/u;

/** Reads the form's list of throws, as far as the first fault. */
export function readThrowList(text: string, grammar: Grammar): { named: Named[]; fault?: Fault } {
  const named: Named[] = [];
  for (const entry of entriesOf(text, grammar)) {
    const refuse = (
      problem: Fault['problem'],
      details: Fault['details'] = {},
    ): { named: Named[]; fault: Fault } => ({
      named,
      fault: { problem, details: { typed: clipped(entry), ...details } },
    });
    if (EMOJI_CODE.test(entry)) return refuse('emoji-code');
    const name = nameIn(entry);
    const emoji = [...new Set(entry.match(EMOJI))].flatMap((each) => standardEmoji(each) ?? []);
    if (name && emoji.length > 1) return refuse('two-emoji');
    if (name.length > OWN_LIMITS.name) return refuse('name-too-long', { limit: OWN_LIMITS.name });
    const found = name
      ? [{ name, emoji: emoji[0] ?? null }]
      : emoji.map((each) => ({ name: each, emoji: null }));
    for (const each of found) {
      const key = keysOf(each.name).join(' ');
      if (named.some((other) => keysOf(other.name).join(' ') === key)) return refuse('same-name');
      if (named.length === OWN_LIMITS.mostThrows) return refuse('too-many', { limit: OWN_LIMITS.mostThrows });
      named.push(each);
    }
  }
  if (named.length >= OWN_LIMITS.leastThrows) return { named };
  const problem = named.length === 0 ? 'no-throws' : 'too-few';
  return { named, fault: { problem, details: { limit: OWN_LIMITS.leastThrows } } };
}

function entriesOf(text: string, grammar: Grammar): string[] {
  const isHeading = (line: string): boolean => /[:：][*_]{0,3}$/.test(line) && !EMOJI_CODE.test(line);
  return linesOf(text)
    .filter((line) => !isHeading(line))
    .flatMap((line) => {
      const entries = line.match(ENTRY) ?? [];
      const last = entries.at(-1) ?? '';
      if (entries.length < 2 || QUOTED.test(last)) return entries;
      // "Rock, Paper and Scissors". A conjunction anywhere else is part of a name.
      const words = last.split(' ');
      const at = words.findIndex((word) => word === '&' || grammar.is('conjunctions', word));
      if (at === -1 || at === words.length - 1) return entries;
      return [...entries.slice(0, -1), words.slice(0, at).join(' '), words.slice(at + 1).join(' ')];
    });
}

function nameIn(entry: string): string {
  const text = entry.replace(EMOJI, ' ').replace(/ +/g, ' ');
  const isQuoted = !/\p{L}/u.test(text.replace(QUOTED, '').replace(NOTE, ''));
  const inner = (isQuoted && QUOTED.exec(text)?.[1]) || text.replace(NOTE, ' ').replace(NUMBERING, '');
  const name = NAME.exec(inner.replace(QUOTE, '').replace(/ +/g, ' '))?.[0].normalize() ?? '';
  return fold(name) === '' ? '' : name;
}
