import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRules, writeRules } from '../../src/rules/own-rules.ts';
import { circle, PIRATES } from '../support/own-rules.ts';

const read = (text: string) => parseRules('Title', text);

test('reads names, emoji, verbs and who beats whom', () => {
  expect(read(PIRATES)).toMatchObject({
    throws: [
      { id: 'pirate', emoji: '🦜' },
      { id: 'knight', emoji: '🐴' },
      { id: 'sly-ninja', emoji: null },
    ],
    wins: [
      ['pirate', 'knight'],
      ['knight', 'sly-ninja'],
      ['sly-ninja', 'pirate'],
    ],
    wording: { names: ['Pirate', 'Knight', 'Sly Ninja'], verbs: ['outguns', 'blocks', 'ambushes'] },
  });
});

test.each([
  ['line ends and a byte-order mark', `\ufeff${PIRATES.replaceAll('\n', '\r\n\r\n')}\r\n`],
  ['bullets', PIRATES.replace(/^/gm, ' • ')],
  ['numbering', PIRATES.replace(/^/gm, '1) ')],
  ['end punctuation', PIRATES.replace(/$/gm, '!.')],
  ['stray spaces', PIRATES.replaceAll(' ', ' \t\u00a0')],
  [
    'letter case',
    PIRATES.replace('Pirate', 'PIRATE').replace('Knight b', 'knight b').replace('Sly Ninja a', 'sly ninja a'),
  ],
  ['curly quotes', PIRATES.replace('"Sly Ninja"', '“Sly Ninja”')],
  ['brackets', PIRATES.replace('"Sly Ninja"', '[ Sly Ninja ]')],
  ['emoji after the names', PIRATES.replace('🦜 Pirate outguns 🐴 Knight', 'Pirate🦜 outguns Knight 🐴.')],
  ['a repeated line', `${PIRATES}\npirate OUTGUNS knight`],
])('%s make no difference', (_, text) => {
  expect(read(text)).toEqual(read(PIRATES));
});

test('reads Japanese without spaces, and completes a bare emoji', () => {
  expect(read('✂「はさみ」が切る「紙」。\n「紙」が包む「石」\n「石」が砕く「はさみ」')).toMatchObject({
    throws: [{ id: '1', emoji: '✂️' }, { id: '2' }, { id: '3' }],
    wording: { names: ['はさみ', '紙', '石'] },
  });
});

test.each([
  ['A x B\n\nB y C', 'missing-pair', { first: 'A', firstLine: 1, second: 'C', secondLine: 3, more: 0 }],
  ['A x B\nB y C\nC z A\nb w a', 'contradiction', { line: 4, earlier: 1, first: 'b', second: 'a' }],
  ['A x B\nB y C\nC z A\nA w B', 'said-twice', { line: 4, earlier: 1 }],
  ['A x B\nB y b', 'beats-itself', { line: 2, name: 'B' }],
  ['A x B\nA B', 'unreadable', { line: 2, typed: 'A B' }],
  ['A x "B', 'unreadable', { line: 1 }],
  [':skull: A x B', 'emoji-code', { code: ':skull:' }],
  ['🔹 A x B\n🔸 A y C', 'two-emoji', { line: 2, name: 'A' }],
  [`${'A'.repeat(25)} x B`, 'name-too-long', { line: 1 }],
  ['A x B', 'too-few', {}],
  [circle([...'ABCDEFGHIJKLMNOP']), 'too-many', { name: 'P' }],
])('%j is refused as %s', (text, problem, details) => {
  expect(read(text)).toMatchObject({ problem, details });
});

const SEEDED = { seed: 6, numRuns: 1500 };
const scraps = fc.oneof(
  fc.constantFrom(
    'Sea',
    'King',
    'sea king',
    'C++',
    '1.',
    '2',
    '-',
    '"',
    '[',
    ']',
    '🔥',
    '✂',
    '👩‍🚀',
    '!',
    ' ',
    'é',
    '漢',
    '__proto__',
  ),
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const phrase = fc.array(scraps, { minLength: 1, maxLength: 3 }).map((parts) => parts.join(' '));

test('never throws, whatever is typed', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(scraps, fc.constant('\n')), { maxLength: 60, size: 'max' }), (parts) => {
      expect(Object.keys(read(parts.join(' ')))).toContainEqual(expect.stringMatching(/^(problem|throws)$/));
    }),
    SEEDED,
  );
});

test('reads back what is written out', () => {
  let accepted = 0;
  fc.assert(
    fc.property(fc.uniqueArray(phrase, { minLength: 3, maxLength: 5 }), phrase, (names, verb) => {
      const rules = read(
        circle(
          names.map((name) => `"${name}"`),
          verb,
        ),
      );
      if ('problem' in rules) return;
      accepted++;
      expect(read(writeRules(rules))).toEqual(rules);
    }),
    SEEDED,
  );
  expect(accepted).toBeGreaterThan(50);
});
