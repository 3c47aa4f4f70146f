import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { randomThrow } from '../../src/opponents/random.ts';
import { Payoffs } from '../../src/opponents/reader/payoffs.ts';
import { MOST_FUNDS, mostToLose } from '../../src/opponents/reader/purse.ts';
import { Reader } from '../../src/opponents/reader/reader.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { beats, type RuleSet } from '../../src/rules/rule-set.ts';
import { bestStretch, runCopy, SCHEMES } from '../../tools/reader/copy-runner.ts';
import { SeededRandom } from '../../tools/reader/seeded-random.ts';
import { FIFTEEN, FIVES, madeUp, WELL } from './rule-sets.ts';

type Player = (last: { person: string; own: string }, rules: RuleSet) => string;

const next = (rules: RuleSet, id: string) => {
  const payoffs = Payoffs.of(rules);
  return payoffs.idAt((payoffs.placeOf(id) + 1) % payoffs.size);
};
const PLAYERS: Record<string, Player> = {
  constant: ({ person }) => person,
  cyclic: ({ person }, rules) => next(rules, person),
  copying: ({ own }) => own,
  'win-stay/lose-shift': ({ person, own }, rules) =>
    beats(rules, person, own) ? person : next(rules, person),
};
const sum = (scores: number[]) => scores.reduce((total, score) => total + score, 0);

function netWins(rules: RuleSet, player: Player, rounds: number, seed = 1, reader = new Reader(rules, null)) {
  const random = new SeededRandom(seed);
  let last = { person: randomThrow(rules, random), own: randomThrow(rules, random) };
  let net = 0;
  for (let round = 0; round < rounds; round++) {
    last = { own: reader.choose(random), person: player(last, rules) };
    net += Number(beats(rules, last.own, last.person)) - Number(beats(rules, last.person, last.own));
    reader.observe(last.person, last.own);
  }
  return net;
}

describe.each([CLASSIC, ...FIVES, WELL, FIFTEEN])('in $id', (rules) => {
  test.each(Object.entries(PLAYERS))('it beats a %s player', (_, player) => {
    for (const seed of [1, 2, 3]) expect(netWins(rules, player, 200, seed)).toBeGreaterThan(140);
  });
});

test('against random throws it scores 0 within noise', () => {
  const dice = new SeededRandom(99);
  const games = Array.from({ length: 50 }, (_, seed) =>
    netWins(CLASSIC, () => randomThrow(CLASSIC, dice), 200, seed),
  );
  expect(Math.abs(sum(games))).toBeLessThan(3 * Math.sqrt((2 / 3) * 50 * 200));
});

test('it expects a stranger to open with paper, the commonest recorded opening, however throws are listed', () => {
  const [rock, paper, scissors] = new Reader(CLASSIC, null).mix();
  const reversed = new Reader({ ...CLASSIC, throws: CLASSIC.throws.toReversed() }, null).mix();
  expect(scissors).toBeGreaterThan(0.5);
  expect(reversed).toEqual([scissors, paper, rock].map((chance = 0) => expect.closeTo(chance, 4)));
});

test('it learns across games of one round', () => {
  const reader = new Reader(CLASSIC, null);
  for (let game = 0; game < 15; game++) {
    reader.observe('scissors', reader.choose(new SeededRandom(game)));
    reader.startGame();
  }
  expect(reader.mix()[0]).toBeGreaterThan(0.95);
});

test('its safe mix cannot be beaten, in any rule set', () => {
  expect(Payoffs.of(WELL).safeMix).toEqual([0, 1 / 3, 1 / 3, 1 / 3].map((share) => expect.closeTo(share, 9)));
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 15 }), fc.nat(), (size, seed) => {
      const random = new SeededRandom(seed);
      const payoffs = Payoffs.of(madeUp('any', size, () => random.below(2) === 0));
      expect(sum([...payoffs.safeMix])).toBeCloseTo(1, 9);
      for (const place of payoffs.ids.keys())
        expect(payoffs.scoreAgainst(place, payoffs.safeMix)).toBeLessThan(1e-9);
    }),
    { seed: 1, numRuns: 300 },
  );
});

describe.each([CLASSIC, WELL])('someone who runs a copy in $id', (rules) => {
  test.each(SCHEMES)('gains little by: $name', (scheme) => {
    const scores = runCopy(rules, scheme, 400, new SeededRandom(1));
    expect(mostToLose(400)).toBeLessThan(7);
    for (const rounds of [10, 100, 400]) {
      expect(sum(scores.slice(0, rounds))).toBeLessThan(mostToLose(rounds) + 1e-6);
    }
    expect(bestStretch(scores)).toBeLessThan(MOST_FUNDS + mostToLose(400) - mostToLose(0));
  });
});

test('once outguessed it plays at random, even in a new game, until the player grows predictable', () => {
  const reader = new Reader(CLASSIC, null);
  const payoffs = Payoffs.of(CLASSIC);
  for (let round = 0; round < 200; round++) {
    const scores = payoffs.ids.map((_, place) => payoffs.scoreAgainst(place, reader.mix()));
    reader.observe(payoffs.idAt(scores.indexOf(Math.max(...scores))), reader.choose(new SeededRandom(round)));
  }
  reader.startGame();
  expect(Math.max(...reader.mix())).toBeLessThan(0.35);
  expect(netWins(CLASSIC, () => 'rock', 100, 1, reader)).toBeGreaterThan(50);
});

test('when its forecast stops working it holds back, however full its purse', () => {
  const scheme = {
    name: 'Bait, then exploit',
    move: (round: number) => (round < 40 ? 'be-predictable' : 'exploit'),
  } as const;
  const scores = runCopy(CLASSIC, scheme, 60, new SeededRandom(1));
  expect(sum(scores.slice(0, 40))).toBeLessThan(-MOST_FUNDS);
  expect(sum(scores.slice(40))).toBeLessThan(0.7 * MOST_FUNDS);
});
