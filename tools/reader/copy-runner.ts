import type { Random } from '../../src/opponents/random.ts';
import { Payoffs } from '../../src/opponents/reader/payoffs.ts';
import { Reader } from '../../src/opponents/reader/reader.ts';
import type { RuleSet } from '../../src/rules/rule-set.ts';

type Move = 'exploit' | 'random' | 'be-predictable';

export interface Scheme {
  readonly name: string;
  /** `gain` is what exploiting would be expected to win in this round. */
  move(round: number, gain: number): Move;
  /** The length of its games, if it starts new ones. */
  readonly gameLength?: number;
}

export const SCHEMES: readonly Scheme[] = [
  { name: 'Always exploit', move: () => 'exploit' },
  { name: 'Exploit, new game every round', move: () => 'exploit', gameLength: 1 },
  { name: 'Exploit, new game every 10', move: () => 'exploit', gameLength: 10 },
  { name: 'Exploit and random in turn', move: (round) => (round % 2 === 0 ? 'exploit' : 'random') },
  { name: 'Random until the reader is bold', move: (_, gain) => (gain > 0.2 ? 'exploit' : 'random') },
  { name: 'Bait while it is timid', move: (_, gain) => (gain > 0.02 ? 'exploit' : 'be-predictable') },
  { name: 'Bait 10, exploit 40', move: (round) => (round % 50 < 10 ? 'be-predictable' : 'exploit') },
  { name: 'Bait 50, then exploit', move: (round) => (round < 50 ? 'be-predictable' : 'exploit') },
];

/** Plays a stranger who knows the reader's exact mix. Gives their expected score in each round. */
export function runCopy(rules: RuleSet, scheme: Scheme, rounds: number, random: Random): number[] {
  const payoffs = Payoffs.of(rules);
  const reader = new Reader(rules, null);
  return Array.from({ length: rounds }, (_, round) => {
    if (scheme.gameLength && round % scheme.gameLength === 0) reader.startGame();
    const mix = reader.mix();
    const scores = mix.map((_, place) => payoffs.scoreAgainst(place, mix));
    const gain = Math.max(...scores);
    const places = { exploit: scores.indexOf(gain), random: random.below(payoffs.size), 'be-predictable': 0 };
    const place = places[scheme.move(round, gain)];
    reader.observe(payoffs.idAt(place), reader.choose(random));
    return scores[place] ?? 0;
  });
}

/** The most won in any stretch of consecutive rounds. */
export function bestStretch(scores: readonly number[]): number {
  let running = 0;
  let best = 0;
  for (const score of scores) {
    running = Math.max(0, running + score);
    best = Math.max(best, running);
  }
  return best;
}
