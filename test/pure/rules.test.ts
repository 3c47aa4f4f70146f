import { describe, expect, test } from 'vitest';
import { secureRandom } from '../../src/app/secure-random.ts';
import { ENGLISH } from '../../src/i18n/language.ts';
import { ruleWords } from '../../src/i18n/rule-words.ts';
import { randomThrow } from '../../src/opponents/random.ts';
import { BUILT_IN_RULES, builtInRules, CLASSIC } from '../../src/rules/built-in.ts';
import { beats } from '../../src/rules/rule-set.ts';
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
  ['classic', 'rocks', ''],
  ['classic', '0', ''],
  ['classic', ' ', ''],
])('in %s, "%s" reads as "%s"', (id, typed, expected) => {
  const rules = builtInRules(id) ?? CLASSIC;
  const read = readTypedThrow(rules, typed, (choice) => [ruleWords(rules, ENGLISH).name(choice)]);
  expect(read.map((choice) => choice.id).join(' ')).toBe(expected);
});
