import { expect, test } from 'vitest';
import { afterPeriod } from '../../src/rating/glicko.ts';

test('the worked example of Glickman’s paper', () => {
  const skill = (rating: number, deviation: number) => ({ rating, deviation, volatility: 0.06 });
  const after = afterPeriod(skill(1500, 200), [
    { opponent: skill(1400, 30), score: 1 },
    { opponent: skill(1550, 100), score: 0 },
    { opponent: skill(1700, 300), score: 0 },
  ]);
  // The paper rounds along the way, and prints 1464.06, 151.52 and 0.05999.
  expect(after.rating).toBeCloseTo(1464.06, 1);
  expect(after.deviation).toBeCloseTo(151.52, 1);
  expect(after.volatility).toBeCloseTo(0.05999, 4);
});
