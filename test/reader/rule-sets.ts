import { builtInRules, CLASSIC } from '../../src/rules/built-in.ts';
import type { RuleSet } from '../../src/rules/rule-set.ts';

/** Throws named t0, t1 and so on. `firstWins` is asked once for each pair, the lower place first. */
export function madeUp(
  id: string,
  size: number,
  firstWins: (one: number, other: number) => boolean,
): RuleSet {
  const places = Array.from({ length: size }, (_, place) => place);
  return {
    id,
    throws: places.map((place) => ({ id: `t${place}`, emoji: null })),
    wins: places.flatMap((one) =>
      places.slice(one + 1).map((other) => {
        const [winner, loser] = firstWins(one, other) ? [one, other] : [other, one];
        return [`t${winner}`, `t${loser}`] as const;
      }),
    ),
    unknownThrow: 'is-asked-again',
  };
}

/** Rock, paper, scissors and a well, which swallows rock and scissors. Rock is never worth throwing. */
export const WELL: RuleSet = {
  ...CLASSIC,
  id: 'well',
  throws: [...CLASSIC.throws, { id: 'well', emoji: null }],
  wins: [...CLASSIC.wins, ['well', 'rock'], ['well', 'scissors'], ['paper', 'well']],
};

export const FIFTEEN = madeUp('fifteen', 15, (one, other) => other - one <= 7);
export const FIVES = ['lizard-spock', 'five-elements'].flatMap((id) => builtInRules(id) ?? []);
