import { expect, test } from 'vitest';
import { simulate } from '../../tools/simulate/run.ts';
import { expectTrueSums } from '../support/truth.ts';

test.each([1, 2, 3])('weeks of anything break no rule (seed %i)', async (seed) => {
  const { fault, story, days } = await simulate(seed, expectTrueSums);
  expect(fault, story.slice(-20).join('\n')).toBeNull();
  expect(days).toBeGreaterThan(14);
});

test('a seed tells the same story each time', async () => {
  const [first, second] = [await simulate(4), await simulate(4)];
  expect(first.story.length).toBeGreaterThan(500);
  expect(second.story).toEqual(first.story);
});
