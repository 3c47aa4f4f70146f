import { FORWARD, type Grammar, wordsOf } from './grammar.ts';
import { append, type Mention, type Passage } from './mentions.ts';

const STOP = /[.!?](?= |$)|[。｡！？]/;

/** Cuts a line into sentences, and takes back the names that serve as verbs. */
export function sentencesOf(line: Passage, grammar: Grammar): Passage[] {
  if (isOneSaying(line, grammar)) return [keeping(line, ({ match }) => match === 'listed')];
  const sentences: Passage[] = [{ lead: line.lead.split(STOP).at(-1) ?? '', mentions: [] }];
  for (const mention of line.mentions) {
    const [after = '', ...later] = mention.after.split(STOP);
    sentences.at(-1)?.mentions.push({ ...mention, after });
    if (later.length > 0) sentences.push({ lead: later.at(-1) ?? '', mentions: [] });
  }
  return sentences.map((sentence) =>
    keeping(sentence, (_, index) => !isVerb(sentence.mentions, index, grammar)),
  );
}

/** The words of a line that are in no saying: a heading, notes and remarks. A `$` ends each part. */
export function asidesOf({ lead, mentions, notes = '' }: Passage): string {
  const remarks = mentions.flatMap(({ after }) => after.split(STOP).slice(1));
  return [lead, notes, ...remarks, ''].join(' $ ').replace(/[^\p{L}\p{M}'’$]+/gu, ' ');
}

/** "Dragon breathes fire on Knight" is about the two that are spelt as listed, even if Fire is a throw. */
function isOneSaying({ lead, mentions }: Passage, grammar: Grammar): boolean {
  const [first, second, third] = mentions.filter(({ match }) => match === 'listed');
  if (!first || !second || third || first !== mentions[0] || second !== mentions.at(-1)) return false;
  if (/\p{L}/u.test(lead + second.after)) return false;
  const between = mentions.slice(0, -1).map(({ after }) => after);
  if (between.length === 1) return true;
  const isBroken = (text: string): boolean =>
    STOP.test(text) || FORWARD.test(text) || wordsOf(text).some((word) => grammar.isSeparator(word));
  return between.some((text) => grammar.hasVerb(text)) && !between.some(isBroken);
}

/** A name that stands against another: "Water waters Tree", "Guns fire at Rock", "and waters Tree". */
function isVerb(mentions: readonly Mention[], index: number, grammar: Grammar): boolean {
  const [previous, mention, next] = [mentions[index - 1], mentions[index], mentions[index + 1]];
  if (!previous || !mention || !next || mention.match === 'emoji') return false;
  if (mention.match === 'loose')
    return previous.after === ' ' || (mention.after === ' ' && next.match !== 'loose');
  // Names alone, as in "Rock Paper Scissors", are a heading.
  return (
    index === 1 &&
    previous.after === ' ' &&
    (previous.place === mention.place || grammar.hasVerb(mention.after))
  );
}

function keeping({ lead, mentions }: Passage, isKept: (mention: Mention, index: number) => boolean): Passage {
  const kept: Passage = { lead, mentions: [] };
  for (const [index, mention] of mentions.entries()) {
    if (isKept(mention, index)) kept.mentions.push({ ...mention });
    else append(kept, mention.text + mention.after);
  }
  return kept;
}
