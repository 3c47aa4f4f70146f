import { pick, type Random, randomThrow } from '../opponents/random.ts';
import { beats, type RuleSet, type ThrowId } from '../rules/rule-set.ts';

export const QUIET_ROUNDS_BEFORE_LOTS = 10;

export interface SealedThrow {
  readonly choice: ThrowId;
  readonly nonce: string;
}

export interface HouseRound {
  readonly house: SealedThrow;
  /** By player id. */
  readonly throws: Readonly<Record<number, ThrowId>>;
}

export interface PlayedHouseRound extends HouseRound {
  readonly out: readonly number[];
  /** Everyone who threw lost, so they all stay in. */
  readonly isReplayed: boolean;
}

export interface LastStanding {
  readonly kind: 'last-standing';
  /** The tournament is over when fewer than two are. */
  readonly standing: readonly number[];
  readonly played: readonly PlayedHouseRound[];
  /** Secret until it is played. */
  readonly current: HouseRound;
  readonly isDecidedByLot: boolean;
}

export function startLastStanding(players: readonly number[], rules: RuleSet, random: Random): LastStanding {
  return {
    kind: 'last-standing',
    standing: players,
    played: [],
    current: newRound(rules, random),
    isDecidedByLot: false,
  };
}

export function yetToThrow({ standing, current }: LastStanding): number[] {
  return standing.filter((player) => current.throws[player] === undefined);
}

export function withThrow(state: LastStanding, player: number, choice: ThrowId): LastStanding {
  return { ...state, current: { ...state.current, throws: { ...state.current.throws, [player]: choice } } };
}

export function removeFromStanding(state: LastStanding, player: number): LastStanding {
  return { ...state, standing: state.standing.filter((other) => other !== player) };
}

/** Opens the house's throw: when all have thrown, or when time is up. */
export function playRound(state: LastStanding, rules: RuleSet, random: Random): LastStanding {
  const { house, throws } = state.current;
  const threw = state.standing.filter((player) => throws[player] !== undefined);
  const unbeaten = threw.filter((player) => !beats(rules, house.choice, throws[player] ?? ''));
  const isReplayed = threw.length > 0 && unbeaten.length === 0;
  const survivors = isReplayed ? threw : unbeaten;
  const out = state.standing.filter((player) => !survivors.includes(player));
  const played = [...state.played, { ...state.current, out, isReplayed }];
  const quietRounds = played.length - 1 - played.findLastIndex((round) => round.out.length > 0);
  const isDecidedByLot = quietRounds >= QUIET_ROUNDS_BEFORE_LOTS;
  const standing = isDecidedByLot ? [pick(survivors, random)] : survivors;
  return { ...state, standing, played, isDecidedByLot, current: newRound(rules, random) };
}

function newRound(rules: RuleSet, random: Random): HouseRound {
  return { house: { choice: randomThrow(rules, random), nonce: random.nonce() }, throws: {} };
}
