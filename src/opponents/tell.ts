import type { Round } from '../match/match.ts';
import { type Outcome, roundOutcome } from '../match/outcome.ts';
import { beats, type RuleSet, type ThrowId } from '../rules/rule-set.ts';

/** The share of random players who may be told of a habit, spread over all the habits tried. */
const FALSE_ALARMS = 0.04;

interface Step {
  readonly own: ThrowId;
  readonly other: ThrowId;
  readonly outcome: Outcome;
}

type Expectation = (rules: RuleSet, last: Step, next: ThrowId) => boolean;

const stays: Expectation = (_, last, next) => next === last.own;
const copies: Expectation = (_, last, next) => next === last.other;
const counters: Expectation = (rules, last, next) => beats(rules, next, last.other);
const beatsOwn: Expectation = (rules, last, next) => beats(rules, next, last.own);
const losesToOwn: Expectation = (rules, last, next) => beats(rules, last.own, next);

const REACTIONS = {
  'win-stay': { after: 'won', expects: stays },
  'win-copy': { after: 'won', expects: copies },
  'win-climb': { after: 'won', expects: beatsOwn },
  'loss-stay': { after: 'lost', expects: stays },
  'loss-copy': { after: 'lost', expects: copies },
  'loss-counter': { after: 'lost', expects: counters },
  'draw-stay': { after: 'drawn', expects: stays },
  'draw-climb': { after: 'drawn', expects: beatsOwn },
  'draw-drop': { after: 'drawn', expects: losesToOwn },
  repeat: { after: null, expects: stays },
  change: { after: null, expects: (_, last, next) => next !== last.own },
  copy: { after: null, expects: copies },
  counter: { after: null, expects: counters },
  climb: { after: null, expects: beatsOwn },
  drop: { after: null, expects: losesToOwn },
} satisfies Record<string, { after: Outcome | null; expects: Expectation }>;

export interface Tell {
  readonly habit: keyof typeof REACTIONS | 'favourite' | 'sequence';
  /** The throws that the habit is about, in the order of its sentence. */
  readonly throws: readonly ThrowId[];
  readonly count: number;
  readonly of: number;
}

/** A tell, and how often a random player would fit it. */
type Candidate = Tell & { readonly chance: number };

/** Seat 0's strongest habit, or null if none stands out from chance (Bonferroni's correction). */
export function findTell(rules: RuleSet, rounds: readonly Round[]): Tell | null {
  const steps = rounds.flatMap((round) => {
    const [[own, other], outcome] = [round.throws, roundOutcome(round, 0)];
    return own && other && outcome ? { own, other, outcome } : [];
  });
  const moves = steps.flatMap((last, index) => {
    const next = steps[index + 1];
    return next ? { last, next: next.own } : [];
  });
  const candidates = [...favourites(rules, steps), ...reactions(rules, moves), ...sequences(rules, moves)];
  const [strongest] = candidates
    .map(({ chance, ...tell }) => ({ tell, surprise: logChanceOfAtLeast(tell.count, tell.of, chance) }))
    .sort((a, b) => a.surprise - b.surprise);
  return strongest && strongest.surprise <= Math.log(FALSE_ALARMS / candidates.length)
    ? strongest.tell
    : null;
}

type Moves = readonly { readonly last: Step; readonly next: ThrowId }[];

function favourites({ throws }: RuleSet, steps: readonly Step[]): Candidate[] {
  return throws.map(({ id }) => {
    const count = steps.filter(({ own }) => own === id).length;
    return { habit: 'favourite', throws: [id], count, of: steps.length, chance: 1 / throws.length };
  });
}

function reactions(rules: RuleSet, moves: Moves): Candidate[] {
  return Object.entries(REACTIONS).map(([habit, { after, expects }]) => {
    const occasions = moves.filter(({ last }) => after === null || last.outcome === after);
    const fitting = occasions.flatMap(({ last }) =>
      rules.throws.filter(({ id }) => expects(rules, last, id)),
    );
    return {
      habit: habit as keyof typeof REACTIONS,
      throws: [],
      count: occasions.filter(({ last, next }) => expects(rules, last, next)).length,
      of: occasions.length,
      chance: fitting.length / (occasions.length * rules.throws.length),
    };
  });
}

function sequences({ throws }: RuleSet, moves: Moves): Candidate[] {
  return throws.flatMap(({ id: first }) => {
    const occasions = moves.filter(({ last }) => last.own === first);
    return throws.map(({ id: then }): Candidate => {
      const count = occasions.filter(({ next }) => next === then).length;
      return {
        habit: 'sequence',
        throws: [first, then],
        count,
        of: occasions.length,
        chance: 1 / throws.length,
      };
    });
  });
}

/** The binomial tail, as a logarithm: a strong habit's chance is too small for a plain number. */
function logChanceOfAtLeast(count: number, of: number, chance: number): number {
  if (of === 0 || count <= of * chance) return 0;
  let logFirstTerm = count * Math.log(chance) + (of - count) * Math.log(1 - chance);
  for (let taken = 1; taken <= count; taken++) logFirstTerm += Math.log((of - count + taken) / taken);
  let [term, sum] = [1, 1];
  for (let hits = count; hits < of; hits++) {
    term *= ((of - hits) / (hits + 1)) * (chance / (1 - chance));
    sum += term;
  }
  return logFirstTerm + Math.log(sum);
}
