import { OWN_LIMITS } from '../../src/rules/draft.ts';
import { circle } from '../support/own-rules.ts';

const MARKUP = '*_~`|<>#@:';
export const FLAG = '🏴󠁧󠁢󠁳󠁣󠁴󠁿';
const LETTERS = [...'ABCDEFGHIJKLMNO'];

/** 32 characters that all need escaping, and a different name for each number. */
export const escapedName = (index: number) =>
  [...String(index)]
    .map((digit) => MARKUP[Number(digit)])
    .join('')
    .padEnd(32, '/');

export const japaneseName = (index: number) => `${'𠮷'.repeat(31)}${String.fromCodePoint(0x4e00 + index)}`;

export const longTitle = (index: number) => `${'*'.repeat(OWN_LIMITS.title - 1)}${index}`;

function largestSet(nameOf: (letter: string) => string, verb: string) {
  const names = LETTERS.map(nameOf);
  return { names, fields: { ...circle(names, verb), throws: names.map((name) => `${FLAG}${name}`).join() } };
}

/** 15 throws, each with a long emoji. Their sayings nearly fill the form. */
export const LONG_NAMES = largestSet((letter) => `${letter}${'_'.repeat(14)}x`, 'は倒');
export const LONG_VERBS = largestSet((letter) => letter, `v${'_'.repeat(30)}v`);
