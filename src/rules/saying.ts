import { fold } from './fold.ts';

// One line of a server's own rule set, such as: 🏴‍☠️ Pirate outguns "Black Knight"

const MOST_WORDS_IN_A_NAME = 12;
const EMOJI = /\p{RGI_Emoji}|\p{Extended_Pictographic}\ufe0f?/gv;
const WHOLE_EMOJI = /^\p{RGI_Emoji}$/v;
const QUOTED = /["“”„«「『[]([^"“”„«»「」『』[\]]*)["“”»」』\]]/u;
const QUOTE = /["“”„«»「」『』[\]]/u;
const BULLET = /^(?:[-+*>•·・◦‣⁃∙●○■□▪▫–—\s]|\ufe0f|\d+[.)](?!\d))+/u;
const NOT_OF_A_NAME = /^[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{M}+#]+$/gu;
const INVISIBLE = /[\p{Cc}\p{Bidi_Control}\u200b\u2060\ufeff]/gu;

export interface Token {
  readonly kind: 'word' | 'quoted' | 'emoji';
  readonly text: string;
}

export interface Mention {
  readonly name: string;
  readonly emoji: readonly string[];
}

export interface Saying {
  readonly winner: Mention;
  readonly verb: string;
  readonly loser: Mention;
}

/** Empty for a blank line, and null where a quotation mark has no partner. */
export function tokenize(line: string): Token[] | null {
  const text = line
    .toWellFormed()
    .replaceAll('\t', ' ')
    .replace(INVISIBLE, '')
    .normalize()
    .replace(BULLET, '');
  const parts = text.split(QUOTED);
  if (parts.some((part) => QUOTE.test(part))) return null;
  return parts.flatMap((part, index) => {
    const tokens = wordsAndEmoji(part);
    if (index % 2 === 0) return tokens;
    const name = nameOf(tokens.filter(({ kind }) => kind === 'word'));
    return [
      ...tokens.filter(({ kind }) => kind === 'emoji'),
      ...(name ? [{ kind: 'quoted', text: name } as const] : []),
    ];
  });
}

/** `longNames` holds the folded names that were quoted somewhere, and so need no quotes again. */
export function parseSaying(tokens: readonly Token[], longNames: ReadonlySet<string>): Saying | null {
  const rest = [...tokens];
  const winner = takeMention(rest, 'start', longNames);
  const loser = takeMention(rest, 'end', longNames);
  const verb = rest.map(({ text }) => text).join(' ');
  return winner.name && loser.name && verb ? { winner, verb, loser } : null;
}

function takeMention(tokens: Token[], side: 'start' | 'end', longNames: ReadonlySet<string>): Mention {
  const peek = (count: number): Token[] => (side === 'start' ? tokens.slice(0, count) : tokens.slice(-count));
  const take = (count: number): Token[] => tokens.splice(side === 'start' ? 0 : -count, count);
  const takeEmoji = (): string[] =>
    peek(1)[0]?.kind === 'emoji' ? [...take(1).map(({ text }) => text), ...takeEmoji()] : [];

  const outer = takeEmoji();
  // A long name must leave room for the verb.
  let length = Math.min(tokens.length - 1, MOST_WORDS_IN_A_NAME);
  const isKnown = (run: Token[]): boolean =>
    run.every(({ kind, text }) => kind === 'word' && text.replace(NOT_OF_A_NAME, '') !== '') &&
    longNames.has(fold(nameOf(run)));
  while (length > 1 && !isKnown(peek(length))) length--;
  const name = nameOf(take(Math.max(length, 1)));
  return { name, emoji: [...outer, ...takeEmoji()] };
}

function nameOf(tokens: readonly Token[]): string {
  return tokens
    .map(({ text }) => text)
    .join(' ')
    .replace(NOT_OF_A_NAME, '');
}

/** Punctuation that stands alone, as after a closing quotation mark, is neither. */
function wordsAndEmoji(text: string): Token[] {
  return text
    .replace(EMOJI, ' $& ')
    .split(/\s+/)
    .flatMap((piece): Token[] => {
      const emoji = [piece, `${piece}\ufe0f`, piece.replace('\ufe0f', '')].find((form) =>
        WHOLE_EMOJI.test(form),
      );
      if (emoji) return [{ kind: 'emoji', text: emoji }];
      return /^(?:[.,;:!?…。、！？]|\p{M})*$/u.test(piece) ? [] : [{ kind: 'word', text: piece }];
    });
}
