const ACCENTS = /[\u0300-\u036f]/gu;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

/** The form in which typed text is compared: no letter case, width, accents or stray spaces. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .replace(INVISIBLE, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/\s+/gu, ' ')
    .trim();
}

/** Titles are compared without their spaces and punctuation too. */
export function foldTitle(text: string): string {
  return fold(text).replace(/[\p{P}\s]/gu, '');
}
