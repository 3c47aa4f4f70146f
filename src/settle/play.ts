import { pick, type Random, randomThrow } from '../opponents/random.ts';
import { beats, type RuleSet, type ThrowId } from '../rules/rule-set.ts';

export const MOST_SETTLERS = 12;
export const ROUNDS_BEFORE_LOTS = 10;

/** By player id. */
export type Throws = Readonly<Record<number, ThrowId>>;

export type SettleEnding =
  /** Whoever has `left` deleted their data during a tie-break. */
  | { readonly reason: 'lowest' | 'lots' | 'left'; readonly loser: number }
  | { readonly reason: 'expired'; readonly loser: null };

export interface SettleRound {
  readonly throws: Throws;
  /** Those who missed it, and for whom lots threw. */
  readonly absent?: readonly number[];
}

/** People throw against each other until one has lost. */
export interface SettlePlay {
  readonly played: readonly SettleRound[];
  /** Secret until they are revealed. */
  readonly throws: Throws;
  /** Those who share the lowest score, and throw again. Null in the first round, which anyone can join. */
  readonly tied: readonly number[] | null;
  readonly ending: SettleEnding | null;
}

export const UNPLAYED: SettlePlay = { played: [], throws: {}, tied: null, ending: null };

export function throwersOf(throws: Throws): number[] {
  return Object.keys(throws).map(Number);
}

export function yetToThrow({ tied, throws }: SettlePlay): number[] {
  return tied?.filter((player) => throws[player] === undefined) ?? [];
}

/** Whether two have thrown, so that somebody is going to lose. */
export function isUnderWay({ tied, throws }: SettlePlay): boolean {
  return tied !== null || throwersOf(throws).length > 1;
}

/** A throw's wins less its losses against all the others. */
export function scoreOf(rules: RuleSet, throws: Throws, choice: ThrowId): number {
  return Object.values(throws).reduce(
    (score, other) => score + Number(beats(rules, choice, other)) - Number(beats(rules, other, choice)),
    0,
  );
}

/** A tie-break is revealed with its last throw. */
export function withThrow(
  play: SettlePlay,
  player: number,
  choice: ThrowId,
  rules: RuleSet,
  random: Random,
): SettlePlay {
  const next = { ...play, throws: { ...play.throws, [player]: choice } };
  return next.tied && yetToThrow(next).length === 0 ? reveal(next, rules, random) : next;
}

export function reveal(
  { played: before, throws }: SettlePlay,
  rules: RuleSet,
  random: Random,
  absent: readonly number[] = [],
): SettlePlay {
  const scores = Object.values(throws).map((choice) => scoreOf(rules, throws, choice));
  const tied = throwersOf(throws).filter((_, index) => scores[index] === Math.min(...scores));
  const played = [...before, { throws, absent }];
  const next = { played, throws: {}, tied, ending: null };
  if (tied.length > 1 && played.length < ROUNDS_BEFORE_LOTS) return next;
  return { ...next, ending: { reason: tied.length > 1 ? 'lots' : 'lowest', loser: pick(tied, random) } };
}

/** Lots throw for whoever has missed a tie-break, so that absence neither wins nor loses. */
export function timeUp(play: SettlePlay, rules: RuleSet, random: Random): SettlePlay {
  if (!isUnderWay(play)) return { ...play, ending: { reason: 'expired', loser: null } };
  const absent = yetToThrow(play);
  const throws = {
    ...play.throws,
    ...Object.fromEntries(absent.map((player) => [player, randomThrow(rules, random)])),
  };
  return reveal({ ...play, throws }, rules, random, absent);
}

/** Leaving takes back a first throw that nobody has seen, and loses a tie-break. */
export function without(play: SettlePlay, player: number): SettlePlay {
  if (play.tied?.includes(player)) return { ...play, ending: { reason: 'left', loser: player } };
  const { [player]: _, ...throws } = play.throws;
  return { ...play, throws };
}
