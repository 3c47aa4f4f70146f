import type { BySeat } from '../match/match.ts';
import type { Random } from '../opponents/random.ts';
import type { SealedThrow } from '../opponents/seal.ts';
import type { RuleSet, ThrowId } from '../rules/rule-set.ts';

/** What a format is given besides its own state. */
export interface Conditions {
  readonly rules: RuleSet;
  readonly random: Random;
  readonly now: number;
  /** For each throw. */
  readonly seconds: number;
  ratingOf(player: number): number;
}

export interface Pairing {
  /** Player ids. Null is an empty place: a bye in the first round, or a match that nobody won. */
  readonly players: BySeat<number | null>;
  /** Null for a pairing that needs no match. */
  readonly game: number | null;
  readonly isDecided: boolean;
  readonly winner: number | null;
}

/** The rules of one kind of tournament. `Play` is its state, stored as JSON, with people as player ids. */
export interface TournamentFormat<Play> {
  readonly mostEntrants: number;
  /** For each throw. Null is the server's setting. */
  readonly usualSeconds: number | null;
  start(players: readonly number[], conditions: Conditions): Play;
  /** The round in play, from 1. */
  round(play: Play): number;
  /** Those who are still playing in that round. */
  playing(play: Play): readonly number[];
  /** Those who can still win. Once it is over, the champion or nobody. */
  survivors(play: Play): readonly number[];
  isOver(play: Play): boolean;
  /** A player who leaves by choice, unlike one who is removed, cannot make the win a walkover. */
  remove(play: Play, player: number, isByChoice?: boolean): Play;
  /** Whether earlier removals left the champion without a last opponent. */
  isWalkover?(play: Play): boolean;

  /** For a format with a clock of its own, which starts with each round. Matches have theirs besides. */
  readonly clock?: {
    endsAt(play: Play, conditions: Conditions): number;
    timeUp(play: Play, conditions: Conditions): Play;
  };
  /** For a format whose rounds are duels. */
  readonly matches?: {
    /** By round. The last is in play. */
    pairings(play: Play): readonly (readonly Pairing[])[];
    /** Gives a game to each pairing that lacks one. */
    withGames(play: Play, createGame: (players: BySeat<number>) => number): Play;
    decide(play: Play, game: number, winner: number | null): Play;
  };

  /** For a format whose entrants throw on the tournament's own message. Once all have, its time is up. */
  readonly throws?: {
    house(play: Play, round: number): SealedThrow | undefined;
    thrown(play: Play, round: number, player: number): ThrowId | undefined;
    withThrow(play: Play, player: number, choice: ThrowId): Play;
    haveAllThrown(play: Play): boolean;
  };
}
