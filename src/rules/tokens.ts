import { EMOJI, EMOJI_CODE } from './emoji.ts';
import { withFewMarks } from './fold.ts';

/** Scripts in which no space need end a name. */
export const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hangul}\p{sc=Thai}]/u;
export const QUOTES = '"“”„«»「」『』';

const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED.source}]`;
const TOKEN = new RegExp(
  String.raw`${EMOJI_CODE.source}|${EMOJI.source}|${LETTER}+(?:_+${LETTER}+)*|.[\uff9e\uff9f]?`,
  'gsv',
);
const INVISIBLE = /[\p{Cc}\p{Bidi_Control}\u00ad\u200b\u2060]/gu;

/** Without invisible characters or stray spaces. Blank lines stay, so that lines keep their numbers. */
export function linesOf(text: string): string[] {
  return text
    .toWellFormed()
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line) =>
      withFewMarks(line.replace(/\s/g, ' ').replace(INVISIBLE, '')).normalize().replace(/ +/g, ' ').trim(),
    );
}

/** Words, emoji and single characters, which join up to the text again. */
export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}
