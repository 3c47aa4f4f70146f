import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomThrow } from '../../src/opponents/random.ts';
import { BUILT_IN_RULES, CLASSIC } from '../../src/rules/built-in.ts';
import {
  ROUNDS_BEFORE_LOTS,
  reveal,
  timeUp,
  UNPLAYED,
  withThrow,
  yetToThrow,
} from '../../src/settle/play.ts';
import { ScriptedRandom } from '../support/scripted-random.ts';

/** `choose` gives a player's throw in a round, or nothing for one that they miss. */
function playOut(rules, players, choose, random) {
  const throwing = (from, who) =>
    who.reduce((play, player) => {
      const choice = choose(player, from.played.length);
      return choice ? withThrow(play, player, choice, rules, random) : play;
    }, from);
  let play = reveal(throwing(UNPLAYED, players), rules, random);
  while (!play.ending) {
    const before = play.played.length;
    play = throwing(
      play,
      players.filter((player) => yetToThrow(play).includes(player)),
    );
    if (!play.ending && play.played.length === before) play = timeUp(play, rules, random);
  }
  return play;
}

const scripts = fc.array(fc.array(fc.nat(5), { minLength: 10, maxLength: 10 }), {
  minLength: 2,
  maxLength: 12,
});
const scripted = (rules, script) => (round) =>
  rules.throws[round === 0 ? script[0] % rules.throws.length : script[round]]?.id;

test('it ends within ten rounds, with one loser who was tied for last', () => {
  fc.assert(
    fc.property(fc.constantFrom(...BUILT_IN_RULES), scripts, fc.nat(), (rules, all, seed) => {
      const players = all.map((_, index) => index + 1);
      const play = playOut(
        rules,
        players,
        (player, round) => scripted(rules, all[player - 1])(round),
        new ScriptedRandom(seed),
      );
      expect(play.played.length).toBeLessThanOrEqual(ROUNDS_BEFORE_LOTS);
      expect(play.tied).toContain(play.ending.loser);
    }),
    { seed: 1 },
  );
});

test('who can lose depends on the throws alone, and not on ids or the order of joining', () => {
  const ids = fc.shuffledSubarray(
    Array.from({ length: 40 }, (_, index) => index + 1),
    { minLength: 12 },
  );
  fc.assert(
    fc.property(fc.constantFrom(...BUILT_IN_RULES), scripts, ids, ids, (rules, all, someIds, otherIds) => {
      const atRisk = (given, order) => {
        const players = given.slice(0, all.length);
        const choose = (player, round) => scripted(rules, all[players.indexOf(player)])(round);
        // Each lot in turn, so that every possible loser appears equally often.
        const losers = Array.from({ length: 12 }, (_, lot) => {
          const random = { below: (bound) => lot % bound, nonce: () => '' };
          return players.indexOf(playOut(rules, order(players), choose, random).ending.loser);
        });
        return new Set(losers);
      };
      expect(atRisk(someIds, (players) => players)).toEqual(
        atRisk(otherIds, (players) => players.toReversed()),
      );
    }),
    { seed: 2, numRuns: 50 },
  );
});

test('twelve random players lose equally often, in about 3.2 rounds', () => {
  const [random, games] = [new ScriptedRandom(3), 6000];
  const players = Array.from({ length: 12 }, (_, index) => index + 1);
  const plays = Array.from({ length: games }, () =>
    playOut(CLASSIC, players, () => randomThrow(CLASSIC, random), random),
  );
  const losses = players.map((player) => plays.filter(({ ending }) => ending.loser === player).length);
  // The 99.9th percentile of chi-squared with 11 degrees of freedom.
  expect(losses.reduce((sum, count) => sum + (count - games / 12) ** 2 / (games / 12), 0)).toBeLessThan(31.3);
  expect(plays.reduce((sum, { played }) => sum + played.length, 0) / games).toBeCloseTo(3.2, 0);
});

test('someone who misses every tie-break loses as often as someone who plays them', () => {
  const [random, games] = [new ScriptedRandom(4), 4000];
  const choose = (player, round) => (player === 1 && round > 0 ? undefined : 'rock');
  const losses = Array.from({ length: games }, () => playOut(CLASSIC, [1, 2], choose, random).ending.loser);
  expect(losses.filter((loser) => loser === 1).length / games).toBeCloseTo(0.5, 1);
});
