import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Action, act } from '../../src/match/act.ts';
import {
  type Match,
  type MatchLength,
  newMatch,
  type Round,
  roundInPlay,
  type Seat,
} from '../../src/match/match.ts';
import { BUILT_IN_RULES } from '../../src/rules/built-in.ts';

const formats: fc.Arbitrary<MatchLength> = fc.oneof(
  fc.constant({ kind: 'open' as const }),
  fc.record({
    kind: fc.constantFrom('rounds' as const, 'best-of' as const),
    count: fc.integer({ min: 1, max: 7 }),
  }),
);
const steps = fc.record({
  kind: fc.oneof(
    { weight: 40, arbitrary: fc.constant('throw' as const) },
    { weight: 5, arbitrary: fc.constant('use-up' as const) },
    {
      weight: 1,
      arbitrary: fc.constantFrom(
        'finish' as const,
        'decline' as const,
        'cancel' as const,
        'resign' as const,
        'time-out' as const,
      ),
    },
  ),
  seat: fc.constantFrom<Seat>(0, 1),
  choice: fc.nat(5),
  lateBy: fc.constantFrom(0, 0, 0, 0, 0, 1, -1),
});

/** Every state that a random sequence of actions, stale and impossible ones included, leads through. */
const histories = fc
  .tuple(
    fc.constantFrom('solo' as const, 'duel' as const, 'knockout' as const),
    fc.constantFrom(...BUILT_IN_RULES),
    formats,
    fc.array(steps, { maxLength: 120, size: 'max' }),
  )
  .map(([contest, rules, length, script]) => {
    let match = newMatch(length.kind === 'open' ? 'solo' : contest, rules, length);
    return script.map(({ kind, seat, choice, lateBy }) => {
      const action: Action = {
        kind,
        seat,
        round: roundInPlay(match) - lateBy,
        choice: rules.throws[choice]?.id ?? 'spoon',
      };
      const before = match;
      const result = act(deepFreeze(before), action);
      if (typeof result !== 'string') match = result;
      return { before, result, after: match, isStale: lateBy !== 0 && kind !== 'time-out' };
    });
  });

function deepFreeze(match: Match) {
  for (const part of [match.score, match.score.wins, match.locked, match.recent]) Object.freeze(part);
  return Object.freeze(match);
}

const SEEDED = { seed: 7, numRuns: 400 };

test('the score always equals the rounds', () => {
  fc.assert(
    fc.property(histories, (history) => {
      const rounds: Round[] = [];
      for (const { before, after } of history) {
        if (after.lastRound && after.lastRound !== before.lastRound) rounds.push(after.lastRound);
        const count = (counts: (round: Round) => boolean) => rounds.filter(counts).length;
        expect(after.score).toMatchObject({
          wins: [count(({ winner }) => winner === 0), count(({ winner }) => winner === 1)],
          draws: count(({ throws }) => throws[0] === throws[1]),
          usedUp: count(({ throws }) => throws.includes(null)),
        });
        expect(after.lastRound?.number ?? 0).toBe(rounds.length);
      }
    }),
    SEEDED,
  );
});

test('an ended match never changes, and a stale action changes none', () => {
  fc.assert(
    fc.property(histories, (history) => {
      for (const { before, result, isStale } of history) {
        if (before.ending) expect(result).toBe('ended');
        else if (isStale) expect(result).toBe('stale');
      }
    }),
    SEEDED,
  );
});

test('a match is played out exactly when its length says', () => {
  fc.assert(
    fc.property(histories, (history) => {
      for (const { after } of history) {
        const { length, score, lastRound } = after;
        const [first, second] = score.wins;
        const isOver =
          (length.kind === 'rounds' && (lastRound?.number ?? 0) >= length.count) ||
          (length.kind === 'best-of' &&
            (2 * Math.max(first, second) > length.count || first + second >= length.count));
        expect(after.ending?.reason === 'played-out').toBe(isOver);
      }
    }),
    SEEDED,
  );
});
