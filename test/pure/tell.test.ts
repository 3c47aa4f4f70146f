import { expect, test } from 'vitest';
import type { Round } from '../../src/match/match.ts';
import { randomThrow } from '../../src/opponents/random.ts';
import { findTell } from '../../src/opponents/tell.ts';
import { readerScore } from '../../src/rating/reader-score.ts';
import { BUILT_IN_RULES, CLASSIC } from '../../src/rules/built-in.ts';
import { beats, type RuleSet } from '../../src/rules/rule-set.ts';
import { ScriptedRandom } from '../support/scripted-random.ts';

/** The habit gives the next throw, or nothing for a random one. */
function play(
  rules: RuleSet,
  length: number,
  dice: ScriptedRandom,
  habit: (last: Round) => string | null | false = () => null,
) {
  const rounds: Round[] = [];
  for (let number = 1; number <= length; number++) {
    const last = rounds.at(-1);
    const [own, other] = [(last && habit(last)) || randomThrow(rules, dice), randomThrow(rules, dice)];
    rounds.push({
      number,
      throws: [own, other],
      winner: own === other ? null : beats(rules, own, other) ? 0 : 1,
    });
  }
  return rounds;
}

test.each([
  [CLASSIC, 10, 1000],
  [CLASSIC, 50, 1000],
  [CLASSIC, 300, 500],
  [BUILT_IN_RULES.at(-1) ?? CLASSIC, 100, 500],
])('at most one random player in twenty is told of a habit (case %#)', (rules, length, players) => {
  const dice = new ScriptedRandom(length);
  const told = Array.from({ length: players }, () => findTell(rules, play(rules, length, dice))).filter(
    Boolean,
  );
  expect(told.length / players).toBeLessThanOrEqual(0.05);
});

test('a planted habit is named, with its true counts', () => {
  const rounds = play(CLASSIC, 90, new ScriptedRandom(), (last) => last.winner === 1 && last.throws[1]);
  const losses = rounds.slice(0, -1).filter(({ winner }) => winner === 1).length;
  expect(findTell(CLASSIC, rounds)).toEqual({ habit: 'loss-copy', throws: [], count: losses, of: losses });
});

test('the strongest of several overwhelming habits is named', () => {
  const rounds = play(CLASSIC, 1000, new ScriptedRandom(), () => 'paper').slice(1);
  expect(findTell(CLASSIC, rounds)).toEqual({ habit: 'favourite', throws: ['paper'], count: 999, of: 999 });
});

test('on the reader’s board, neither a lucky start nor volume beats a steady edge', () => {
  const steady = readerScore({ won: 103, lost: 97, drawn: 100 });
  expect(steady).toBe(2);
  expect(readerScore({ won: 30, lost: 0, drawn: 0 })).toBeLessThan(-10);
  expect(readerScore({ won: 100_000, lost: 100_000, drawn: 100_000 })).toBe(0);
});
