import { expect, test } from 'vitest';
import { say, valuesIn } from './catalogue.ts';

const summary = (values = {}) =>
  say('ending.summary', {
    first: 'Ada',
    second: 'Ben',
    firstWins: 1200,
    secondWins: 1,
    played: 1201,
    draws: 0,
    ...values,
  });

test.each([0, 1, 2000])('placeholders that are left out fit anything, such as %i draws', (draws) => {
  expect(summary({ draws })).toSay('ending.summary', { first: 'Ada' });
});

test.each([{ first: 'da' }, { second: 'Ada' }, { firstWins: 200 }, { draws: 1 }])(
  '%o does not fit',
  (wrong) => {
    expect(summary()).not.toSay('ending.summary', wrong);
  },
);

test.each([11, 1001, -1])('1 is not found in %i at either end of a sentence', (number) => {
  expect(say('tally', { won: number, lost: 0, drawn: 0 })).not.toSay('tally', { won: 1 });
  expect(say('stats.titles', { count: number })).not.toSay('stats.titles', { count: 1 });
});

test('a placeholder that the sentence lacks is an error, also under `not`', () => {
  expect(() => expect('').not.toSay('tally', { wins: 1 })).toThrow('no placeholder wins');
});

test('numbers are read back as numbers, also where a word stands for one', () => {
  expect(valuesIn(summary(), 'ending.summary')).toMatchObject({ first: 'Ada', firstWins: 1200, draws: 0 });
});
