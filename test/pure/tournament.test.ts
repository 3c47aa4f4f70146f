import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pick } from '../../src/opponents/random.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import {
  currentRound,
  decide,
  isOver,
  removeFromKnockout,
  startKnockout,
  stillIn,
  withGames,
} from '../../src/tournament/knockout.ts';
import { playRound, startLastStanding, withThrow } from '../../src/tournament/last-standing.ts';
import { seed } from '../../src/tournament/tournament.ts';
import { ScriptedRandom } from '../support/scripted-random.ts';

const field = (size: number) => Array.from({ length: size }, (_, index) => index + 1);
const SIZES = field(63).map((size) => size + 1);
const seated = (round: ReturnType<typeof currentRound>) =>
  round.flatMap(({ players }) => players.flatMap((id) => id ?? []));

test.each(SIZES)(
  'a field of %i: one place each, byes to the top seeds, and the best two meet last',
  (size) => {
    let bracket = startKnockout(field(size));
    const [first = []] = bracket.rounds;
    expect(seated(first).sort((a, b) => a - b)).toEqual(field(size));
    const byes = first.filter(({ players }) => players.includes(null)).map(({ winner }) => winner ?? 0);
    expect(byes.sort((a, b) => a - b)).toEqual(field(2 ** Math.ceil(Math.log2(size)) - size));

    let games = 0;
    while (!isOver(bracket)) {
      bracket = withGames(bracket, () => ++games);
      for (const { game, players } of currentRound(bracket)) {
        if (game) bracket = decide(bracket, game, Math.min(...players.map(Number)));
      }
    }
    expect(
      bracket.rounds
        .slice(1)
        .flat()
        .filter(({ players }) => players.includes(null)),
    ).toEqual([]);
    expect([games, currentRound(bracket)[0]?.players, stillIn(bracket)]).toEqual([size - 1, [1, 2], [1]]);
  },
);

test('with random results, no-shows and withdrawals, every field ends, and nobody plays twice at once or returns', () => {
  fc.assert(
    fc.property(fc.integer(), (luck) => {
      const dice = new ScriptedRandom(luck);
      for (const size of SIZES) {
        let bracket = startKnockout(field(size));
        let games = 0;
        for (let step = 0; !isOver(bracket); step++) {
          expect(step).toBeLessThan(size);
          const before = stillIn(bracket);
          if (dice.below(5) === 0) bracket = removeFromKnockout(bracket, pick(before, dice));
          else {
            bracket = withGames(bracket, () => ++games);
            const { game, players } = pick(
              currentRound(bracket).filter(({ isDecided }) => !isDecided),
              dice,
            );
            bracket = decide(bracket, game ?? 0, pick([...players, ...players, null], dice));
          }
          const playing = seated(currentRound(bracket));
          expect(new Set(playing).size).toBe(playing.length);
          expect(stillIn(bracket).every((player) => before.includes(player))).toBe(true);
        }
        expect(stillIn(bracket).length).toBeLessThan(2);
      }
    }),
    { seed: 4, numRuns: 10 },
  );
});

test('seeding follows rating, and ties fall every way', () => {
  const orders = field(100).map((luck) =>
    seed([1, 2, 3, 4], (player) => (player === 3 ? 1600 : 1500), new ScriptedRandom(luck)).join(''),
  );
  expect([...new Set(orders)].sort()).toEqual(['3124', '3142', '3214', '3241', '3412', '3421']);
});

test('last standing always ends, and has a champion as long as someone throws', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 200 }), fc.integer(), fc.boolean(), (size, luck, allAlike) => {
      const dice = new ScriptedRandom(luck);
      let state = startLastStanding(field(size), CLASSIC, dice);
      while (state.standing.length > 1) {
        expect(state.played.length).toBeLessThan(10 * size + 1);
        for (const player of state.standing.filter(
          (_, index) => index === 0 || allAlike || dice.below(10) > 0,
        )) {
          state = withThrow(state, player, allAlike ? 'rock' : pick(CLASSIC.throws, dice).id);
        }
        state = playRound(state, CLASSIC, dice);
      }
      expect(state.standing).toHaveLength(1);
      if (allAlike) expect([state.played.length, state.isDecidedByLot]).toEqual([10, true]);
    }),
    { seed: 4, numRuns: 30 },
  );
});
