import { describe, expect, test } from 'vitest';
import { secureRandom } from '../../src/app/process/secure-random.ts';
import { LANGUAGES, languageFor, type Say } from '../../src/i18n/language.ts';
import { ruleWords } from '../../src/i18n/rule-words.ts';
import { randomThrow } from '../../src/opponents/random.ts';
import { BUILT_IN_RULES, builtInRules, CLASSIC } from '../../src/rules/built-in.ts';
import { beats, type RuleSet } from '../../src/rules/rule-set.ts';
import { readTypedThrow } from '../../src/rules/typed-throw.ts';

describe.each(BUILT_IN_RULES)('$id', (rules) => {
  const ids = rules.throws.map(({ id }) => id);

  test('decides every pair one way, and favours no throw', () => {
    for (const one of ids) {
      for (const other of ids)
        expect(Number(beats(rules, one, other)) + Number(beats(rules, other, one))).toBe(
          Number(one !== other),
        );
      expect(ids.filter((other) => beats(rules, one, other))).toHaveLength((ids.length - 1) / 2);
    }
  });

  test('the computer gives each value of the random source a throw of its own', () => {
    const thrown = ids.map((_, value) =>
      randomThrow(rules, { ...secureRandom, below: (bound) => (bound === ids.length ? value : Number.NaN) }),
    );
    expect(thrown).toEqual(ids);
  });

  test('the computer is uniform on the real random source', () => {
    const expected = 10_000;
    const thrown = Array.from({ length: expected * ids.length }, () => randomThrow(rules, secureRandom));
    // Seven standard deviations: a fair source fails this less than once in ten billion runs.
    for (const id of ids)
      expect(Math.abs(thrown.filter((one) => one === id).length - expected)).toBeLessThan(700);
  });
});

function read(rules: RuleSet, typed: string, ...locales: string[]) {
  const near = [...locales, 'en'].map(languageFor);
  const far = LANGUAGES.filter((say) => !near.includes(say));
  const namer = (say: Say) => ruleWords(rules, say).name;
  return readTypedThrow(rules, typed, { near: near.map(namer), far: far.map(namer) })
    .map(({ id }) => id)
    .join(' ');
}

test.each([
  ['classic', ' ROCK ', 'rock'],
  ['classic', '2', 'paper'],
  ['classic', '３', 'scissors'],
  ['classic', '✂', 'scissors'],
  ['classic', '\ufeff✂️\r\n', 'scissors'],
  ['boulder', 'B', 'boulder'],
  ['lizard-spock', 'sp', 'spock'],
  ['lizard-spock', 's', 'scissors spock'],
  ['five-elements', 'w', 'water wind'],
  ['lizard-spock', '🖖🏽', 'spock'],
  ['classic', '🪨 Rock', 'rock'],
  ['classic', 'paper📄', 'paper'],
  ['classic', '🪨 paper', 'rock paper'],
  ['classic', ':rock:', 'rock'],
  ['classic', '“Rock!”', 'rock'],
  ['classic', '2.', 'paper'],
  ['classic', '🪨 lava', ''],
  ['classic', '-1', ''],
  ['classic', '?', ''],
  ['classic', 'rocks', ''],
  ['classic', '0', ''],
  ['classic', ' ', ''],
])('in %s, "%s" reads as "%s"', (id, typed, expected) => {
  expect(read(builtInRules(id) ?? CLASSIC, typed)).toBe(expected);
});

test.each([
  ['boulder', 'Fels', ['en', 'de'], 'boulder'],
  ['boulder', 'Fels', [], 'boulder'],
  ['boulder', 'Fel', ['en', 'de'], 'boulder'],
  ['boulder', 'Fel', [], ''],
  ['classic', 'p', ['fr'], 'rock'],
  ['classic', 'p', ['en', 'fr'], 'paper'],
  ['classic', 'paper', ['fr'], 'paper'],
  ['classic', 'ぐー', ['ja'], 'rock'],
])('in %s, "%s" for a player and a server in %j reads as "%s"', (id, typed, locales, expected) => {
  expect(read(builtInRules(id) ?? CLASSIC, typed, ...locales)).toBe(expected);
});

test('a whole name in a later language wins over a beginning in an earlier one', () => {
  const near = [(id: string) => (id === 'rock' ? 'paperweight' : id.repeat(2)), (id: string) => id];
  expect(readTypedThrow(CLASSIC, 'paper', { near, far: [] })).toMatchObject([{ id: 'paper' }]);
});

test('skin tones count where they tell throws apart', () => {
  const emoji = ['👍🏻', '👍🏿', '👎🏻'];
  const rules = {
    ...CLASSIC,
    throws: CLASSIC.throws.map(({ id }, index) => ({ id, emoji: emoji[index] ?? null })),
  };
  expect(['👍🏿', '👍', '👎'].map((typed) => read(rules, typed))).toEqual([
    'paper',
    'rock paper',
    'scissors',
  ]);
});
