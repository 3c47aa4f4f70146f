import { BOLD, EMOJI, REGULAR } from './fonts.ts';
import type { Name } from './picture.ts';

export const ELLIPSIS = '…';

const GRAPHEMES = new Intl.Segmenter('en', { granularity: 'grapheme' });
const PICTOGRAPH = /\p{Extended_Pictographic}|\p{Regional_Indicator}/u;
/** Controls can reorder a line, and marks that no letter absorbs can pile up over the next. */
const UNRULY = /[\p{C}\p{M}\p{Default_Ignorable_Code_Point}]/gu;
const LETTER = /[\p{L}\p{N}]/u;

export function graphemes(text: string): string[] {
  return Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);
}

export function isEmoji(grapheme: string): boolean {
  return PICTOGRAPH.test(grapheme) && EMOJI.has(grapheme);
}

/**
 * As much of a text as the packaged fonts can draw, so that the canvas never turns to the machine's own.
 * Missing letters leave an ellipsis and missing ornaments nothing. Empty if most of the letters are missing.
 */
export function drawable(text: string): string {
  const parts = graphemes(text.normalize('NFC').replace(/\s/gu, ' ')).map((grapheme) => ({
    isLetter: LETTER.test(grapheme.replace(UNRULY, '')),
    drawn: drawableForm(grapheme),
  }));
  const letters = parts.filter(({ isLetter }) => isLetter);
  if (letters.filter(({ drawn }) => drawn === null).length * 2 > letters.length) return '';
  return parts
    .map(({ isLetter, drawn }) => drawn ?? (isLetter ? ELLIPSIS : ''))
    .join('')
    .replace(/([ …])\1+/g, '$1')
    .trim();
}

export function legible({ text, standIn }: Name): string {
  return drawable(text) || standIn;
}

function drawableForm(grapheme: string): string | null {
  // A sequence that would fall apart, such as a man wizard into a wizard and a sign, keeps its first part.
  if (isEmoji(grapheme)) return EMOJI.joins(grapheme) ? grapheme : ([...grapheme][0] ?? null);
  // Compatibility forms turn ornamental alphabets, such as 𝓐𝓭𝓪, into plain ones.
  const forms = [grapheme, grapheme.normalize('NFKC'), grapheme.normalize('NFKD')];
  return (
    forms.map((form) => form.replace(UNRULY, '')).find((form) => REGULAR.has(form) && BOLD.has(form)) ?? null
  );
}
