const ACCENTS = /[\u0300-\u036f]/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const PILED_MARKS = /([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu;

/** The form in which typed text is compared: no letter case, width, accents or stray spaces. */
export function fold(text: string): string {
  return withFewMarks(text.replace(INVISIBLE, ''))
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/gu, ' ')
    .trim();
}

/** Titles are compared without their spaces and punctuation too. */
export function foldTitle(text: string): string {
  return fold(text).replace(/[\p{P}\s]/gu, '');
}

/** Normalising sorts the marks on a letter in quadratic time, and no script piles up more than 30. */
export function withFewMarks(text: string): string {
  return text.replace(PILED_MARKS, '$1');
}
