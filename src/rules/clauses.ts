import { OWN_LIMITS } from './draft.ts';
import { type Grammar, wordsOf } from './grammar.ts';
import type { Mention, Passage } from './mentions.ts';
import { UNSPACED } from './tokens.ts';

/** Throws are given by their places in the list. */
export interface Win {
  readonly winner: number;
  readonly loser: number;
  readonly saying: string | null;
}

type Reading = Win[] | 'unclear' | 'saying-too-long' | 'beats-itself';

/** "Rock pounds out Fire, crushes Scissors and Sponge" is one clause with three objects. */
interface Clause {
  readonly lead: string;
  readonly subjects: Map<number, string>;
  readonly objects: ClauseObject[];
}

interface ClauseObject {
  readonly mention: Mention;
  /** Its verb, or in a list only what joins it to the object before. */
  readonly before: string;
  readonly tail: string;
}

const FILLING = /^[ :：–—-]$/;
const OPENING_WORD = /^[ ,–—-]*(\p{L}*)(.*)/su;
const END_PUNCTUATION = /^[.!?。｡！？]$/;

/** The wins that a sentence states. A heading or a remark states none. */
export function readSentence(sentence: Passage, grammar: Grammar): Reading {
  const clauses = clausesOf(sentence, grammar);
  if (!clauses) return 'unclear';
  const readings = clauses.map((clause) => readClause(clause, grammar));
  return readings.find((reading) => typeof reading === 'string') ?? readings.filter(Array.isArray).flat();
}

/** A throw starts a clause if a verb follows it, directly or after "which". */
function clausesOf({ lead, mentions }: Passage, grammar: Grammar): Clause[] | null {
  const clauses: Clause[] = [];
  const gaps = [lead, ...mentions.map(({ after }) => after)].map((text) => gapOf(text, grammar));
  for (const [index, mention] of mentions.entries()) {
    const [before, after, clause] = [gaps[index], gaps[index + 1], clauses.at(-1)];
    if (!before || !after) break;
    const start = (words: string): number =>
      clauses.push({ lead: words, subjects: new Map([[mention.place, mention.text]]), objects: [] });
    const isLast = index === mentions.length - 1;
    const leadsOn = !isLast && after.hasVerb && !after.isSeparated;
    const tail = leadsOn ? '' : isLast ? mention.after : after.first;
    const [, pronoun = '', rest = ''] = OPENING_WORD.exec(after.text) ?? [];
    const own = !isLast && grammar.is('relatives', pronoun) ? gapOf(rest, grammar) : undefined;
    const isRelative = own?.hasVerb && !own.isSeparated;

    if (!clause || (clause.objects.length === 0 && !before.hasVerb)) {
      if (clause && before.isSeparated) clause.subjects.set(mention.place, mention.text);
      else start(before.last);
    } else if (clause.objects.length === 0) {
      // In "Beats Rock and loses to Paper", the subject is on some other line.
      if (before.isSeparated && !grammar.hasVerb(before.first)) return null;
      clause.objects.push({ mention, before: before.text, tail });
      if (leadsOn && !isRelative) {
        // "A > B > C" is a chain, but "Human uses Fire to burn Tree" is none.
        if (mentions.length === 3 && /\p{L}/u.test(after.text)) return null;
        start('');
      }
    } else if (leadsOn && !isRelative) start(before.last);
    else if (before.isSeparated) clause.objects.push({ mention, before: before.rest, tail });
    else return null;
    if (isRelative && clauses.at(-1)?.objects.length) {
      start('');
      gaps[index + 1] = own;
    }
  }
  return clauses;
}

interface Gap {
  readonly text: string;
  readonly hasVerb: boolean;
  readonly isSeparated: boolean;
  /** Before the first separator, from it on, and after the last. */
  readonly first: string;
  readonly rest: string;
  readonly last: string;
}

function gapOf(text: string, grammar: Grammar): Gap {
  const words = wordsOf(text);
  const at = words.findIndex((word) => grammar.isSeparator(word));
  const lastAt = words.findLastIndex((word) => grammar.isSeparator(word) || /^[:：)–—]$/.test(word));
  return {
    text,
    hasVerb: grammar.hasVerb(text),
    isSeparated: at !== -1,
    first: at === -1 ? text : words.slice(0, at).join(''),
    rest: at === -1 ? '' : words.slice(at).join(''),
    // Starting at a letter leaves out bullets and numbering.
    last: /\p{L}.*/u.exec(words.slice(lastAt + 1).join(''))?.[0] ?? '',
  };
}

function readClause({ lead, subjects, objects }: Clause, grammar: Grammar): Reading {
  const wins: Win[] = [];
  const tails = tailsOf(objects, grammar);
  let stated = '';
  let wasLosing = false;
  for (const [index, { mention, before }] of objects.entries()) {
    const isListed = !grammar.hasVerb(before);
    if (!isListed) stated = trimmed(before, grammar);
    const verb = isListed ? withArticle(stated, trimmed(before, grammar), grammar) : stated;
    const tail = tails[index] ?? '';
    const [subject = ''] = subjects.values();
    const saying = `${lead}${subject}${verb}${mention.text}${tail}`;
    if (saying.length > OWN_LIMITS.saying) return 'saying-too-long';

    // In ", die Papier schneidet", what looks like the article of a listed throw is a pronoun.
    const opening = OPENING_WORD.exec(before)?.[1] ?? '';
    if (index > 0 && grammar.is('articles', opening) && grammar.hasVerb(before + tail)) return 'unclear';

    const outcome = grammar.outcome({ lead, verb, tail });
    if (outcome === 'ties' && subjects.size === 1 && subjects.has(mention.place)) continue;
    if (outcome === 'ties' || outcome === 'unclear') return 'unclear';
    if (subjects.has(mention.place)) return 'beats-itself';
    // In "loses to Rock and sometimes Paper", the word before Paper is no new verb.
    if (wasLosing && outcome === 'wins' && !grammar.has('winning', before)) return 'unclear';
    wasLosing = outcome === 'loses';
    // An arrow is no sentence, and the verb of several subjects fits none of them alone.
    const isWorded = subjects.size === 1 && /\p{L}/u.test(verb);
    for (const place of subjects.keys()) {
      const [winner, loser] = wasLosing ? [mention.place, place] : [place, mention.place];
      wins.push({ winner, loser, saying: isWorded ? saying : null });
    }
  }
  return wins;
}

/** German and Japanese put the verb after a list, where it serves every item. */
function tailsOf(objects: readonly ClauseObject[], grammar: Grammar): string[] {
  let shared = '';
  return objects
    .toReversed()
    .map(({ before, tail }) => {
      const words = wordsOf(tail);
      const end = words.findLastIndex((word) => !isFilling(word, grammar) && !END_PUNCTUATION.test(word));
      const own = words.slice(0, end + 1).join('') || shared;
      shared = grammar.hasVerb(before) ? '' : own;
      return own;
    })
    .reverse();
}

/** "eats the" and "a" make "eats a". */
function withArticle(verb: string, article: string, grammar: Grammar): string {
  if (!/\p{L}/u.test(article)) return verb;
  const hasPreposition = wordsOf(article).some((word) => grammar.is('prepositions', word));
  const isReplaced = (word: string): boolean =>
    word === ' ' || grammar.is('articles', word) || (hasPreposition && grammar.is('prepositions', word));
  const words = wordsOf(verb);
  return words.slice(0, words.findLastIndex((word) => !isReplaced(word)) + 1).join('') + article;
}

/** Puts at most a space in place of the separators and colons at either end. */
function trimmed(text: string, grammar: Grammar): string {
  const words = wordsOf(text);
  const start = words.findIndex((word) => !isFilling(word, grammar));
  const end = words.findLastIndex((word) => !isFilling(word, grammar)) + 1;
  const kept = words.slice(start, end).join('');
  const space = (dropped: string[]): string =>
    dropped.includes(' ') || (dropped.length > 0 && !UNSPACED.test(kept)) ? ' ' : '';
  return space(words.slice(0, start)) + kept + space(words.slice(end));
}

function isFilling(word: string, grammar: Grammar): boolean {
  return FILLING.test(word) || grammar.isSeparator(word);
}
