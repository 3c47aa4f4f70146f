import { KEPT_ROUNDS } from './history.ts';

/** What can be noted about a round. All but the first two are relations between throws. */
export const Track = {
  person: 0,
  own: 1,
  /** The person's throw against the computer's. */
  outcome: 2,
  /** The person's throw against their previous one. */
  step: 3,
  /** The person's throw against the computer's previous one. */
  answer: 4,
  /** The computer's throw against its previous one. */
  ownStep: 5,
} as const;
export type Track = (typeof Track)[keyof typeof Track];

/** "When the rounds last looked as they do now on these two tracks, what came next on that one?" */
export interface Habit {
  readonly given: readonly [Track, Track];
  readonly next: Track;
  readonly spans: readonly Span[];
}

export interface Span {
  /** How much a round counts, by its age. */
  readonly weights: Float64Array;
  /** How many rounds in a row must match. Each depth gives one clue. */
  readonly depths: readonly number[];
}

/** As a depth: the longest match that the span holds. */
export const LONGEST = -1;
/** No span over a track of relations may be longer. */
export const RELATION_ROUNDS = 250;

function fading(rounds: number, decay: number): (...depths: number[]) => Span {
  const weights = Float64Array.from({ length: rounds }, (_, age) => decay ** age);
  return (...depths) => ({ weights, depths });
}

const short = fading(20, 0.85);
const medium = fading(80, 0.97);
const long = fading(RELATION_ROUNDS, 0.995);
// The slight fading breaks ties in favour of the latest round.
const all = fading(KEPT_ROUNDS, 0.99999);

function habit(given: Habit['given'], next: Track, ...spans: Span[]): Habit {
  return { given, next, spans };
}

const { person, own, outcome, step, answer, ownStep } = Track;

export const HABITS: readonly Habit[] = [
  habit([person, person], person, short(0, 1, 2), medium(0, 1, 2, LONGEST), all(0, 1, 2, 3, LONGEST)),
  habit([own, own], person, short(1), medium(1, 2), all(1, 2, 3, LONGEST)),
  habit([person, own], person, short(1), medium(1, 2, LONGEST), all(1, 2, 3, LONGEST)),
  habit([step, step], step, short(0, 1, 2), medium(0, 1, 2), long(0, 1, 2, 3, LONGEST)),
  habit([answer, answer], answer, short(0, 1), medium(0, 1, 2), long(0, 1, 2, LONGEST)),
  habit([outcome, outcome], step, short(1), medium(1, 2), long(1, 2, 3)),
  habit([step, outcome], step, short(1), medium(1, 2), long(1, 2, LONGEST)),
  // The computer's own habits, which the person may have noticed.
  habit([own, own], own, short(0, 1), medium(1), all(0, 1, 2, 3, LONGEST)),
  habit([person, person], own, long(1, 2, LONGEST)),
  habit([person, own], own, medium(1), all(1, 2, LONGEST)),
  habit([ownStep, ownStep], ownStep, short(0), long(0, 1, 2)),
];
