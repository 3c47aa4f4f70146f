import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../../src/app/refusal.ts';
import { parseButtonId } from '../../src/discord/button-id.ts';
import { plain } from '../../src/discord/views/markdown.ts';
import { LANGUAGES } from '../../src/i18n/language.ts';
import { SAYING_PHRASES } from '../../src/i18n/saying-phrases.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { OWN_LIMITS } from '../../src/rules/draft.ts';
import { fold, foldTitle } from '../../src/rules/fold.ts';
import { parseRules } from '../../src/rules/own-rules.ts';
import { readTypedThrow } from '../../src/rules/typed-throw.ts';
import { slashCommands } from '../../src/sandbox/page/catalogue.ts';
import { readLine } from '../../src/sandbox/page/command-line.ts';
import { readMarkdown } from '../../src/sandbox/page/markdown.ts';
import { Rejection } from '../../src/sandbox/page/rejection.ts';
import { parsePeriod } from '../../src/stats/period.ts';
import { commands } from '../page/sample-bot.ts';

const AWKWARD = [
  ...' \n\t\0"(),.:;<>*_`|\\#@$→、。\u0301\u200d\u202e\ufe0f\ud83d🏽🇩漢',
  '__proto__',
  'constructor',
];

/** Text made of a parser's own words, awkward characters and anything else. */
function textOf(words: string) {
  const piece = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...words.split('¦')) },
    { weight: 2, arbitrary: fc.constantFrom(...AWKWARD) },
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  return fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join(''));
}

function fuzz<T>(
  inputs: fc.Arbitrary<T>,
  check: (input: T) => unknown,
  refusal?: new (...args: never[]) => Error,
) {
  fc.assert(
    fc.property(inputs, (input) => {
      try {
        check(input);
      } catch (error) {
        if (!(refusal && error instanceof refusal)) throw error;
      }
    }),
    { seed: 10, numRuns: 500 },
  );
}

test('parseRules gives a whole set, or a refusal that every language can word', () => {
  const throws = fc.oneof(fc.constant('🐱 Cat, Dog, 火'), textOf('Cat¦Dog¦火¦🐱¦, ¦, ¦ and ¦1. '));
  const sayings = textOf(
    ' Cat ¦ dogs ¦火¦🐱¦ eats ¦ loses to ¦ and ¦ not ¦は¦に負ける¦\nCat > Dog > 火 > Cat\n',
  );
  fuzz(fc.record({ title: fc.string(), throws, sayings }), (draft) => {
    const rules = parseRules(draft, SAYING_PHRASES);
    if ('problem' in rules) {
      expect(rules.names.length).toBeLessThanOrEqual(OWN_LIMITS.mostThrows);
      for (const say of LANGUAGES) say(`refusal.rules.${rules.problem}`, rules.details);
    } else {
      const pairs = (rules.throws.length * (rules.throws.length - 1)) / 2;
      expect(new Set(rules.wins.map((win) => win.toSorted().join())).size).toBe(pairs);
      expect(rules.wording.sayings).toHaveLength(pairs);
    }
  });
});

test('readTypedThrow gives throws of the set', () => {
  fuzz(textOf('rock¦p¦2¦🪨¦✂'), (typed) => {
    const found = readTypedThrow(CLASSIC, typed, { near: [(id) => id], far: [(id) => `${id}s`] });
    expect(CLASSIC.throws).toEqual(expect.arrayContaining(found));
  });
});

test('fold and foldTitle leave no stray spaces', () => {
  fuzz(textOf('É¦ｶﾞ¦İ¦ﬁ¦\u00a0'), (text) => {
    expect(fold(text)).not.toMatch(/^\s|\s\s|\s$/);
    expect(foldTitle(text)).not.toMatch(/\s/);
  });
});

test('parsePeriod gives a period or nothing', () => {
  const near = fc.stringMatching(/^[12]\d{3}[-/. x]\d{1,3}$/);
  fuzz(fc.oneof(near, textOf('2026¦-¦12¦all')), (text) => {
    expect(parsePeriod(text) ?? 'all').toMatch(/^(all|2\d{3}-(0[1-9]|1[0-2]))$/);
  });
});

test('parseButtonId throws nothing but a refusal', () => {
  const start = fc.constantFrom('', '1:', '1:throw:', '1:page:wins:', '2:');
  fuzz(fc.tuple(start, textOf('1¦:¦:¦rock¦all¦erase')), (parts) => parseButtonId(parts.join('')), Refusal);
});

test('plain gives one line with no live markup', () => {
  fuzz(textOf('**¦<@1>¦1.¦- ¦שלום'), (text) => {
    expect(plain(text).replace(/\\./g, '')).not.toMatch(/[\n*_~`|<>@]/);
  });
});

test('the demo’s command line throws nothing but a rejection', () => {
  const known = slashCommands(commands, 'en-US');
  const start = fc.constantFrom('', '/', '/say ', '/order soup ');
  const line = fc.tuple(start, textOf(' bowls:¦ hot:¦ for:¦ size:¦3¦yes¦Ada¦ '));
  fuzz(line, (parts) => readLine(parts.join(''), known, [{ id: '1', name: 'Ada' }]), Rejection);
});

test('the demo’s markdown never throws', () => {
  fuzz(textOf('**¦||¦```¦\n> ¦\n- ¦\n# ¦<t:¦99999999999999¦<@1>¦[a](¦https://a.b¦text'), (text) =>
    readMarkdown(text, () => undefined),
  );
});
