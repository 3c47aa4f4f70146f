import type { Player } from '../match/game.ts';
import type { Random } from '../opponents/random.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import { isOver, type Knockout, stillIn } from './knockout.ts';
import type { LastStanding } from './last-standing.ts';

export const FORMATS = ['knockout', 'last-standing'] as const;
export type TournamentFormat = (typeof FORMATS)[number];

export const MOST_ENTRANTS: Readonly<Record<TournamentFormat, number>> = {
  knockout: 64,
  'last-standing': 200,
};
/** With fewer, two friends could mint titles. */
export const THROWERS_FOR_TITLE = 4;

export type Play = Knockout | LastStanding;

export interface Entrant extends Player {
  readonly hasThrown: boolean;
}

export type TournamentEnding = 'played-out' | 'cancelled' | 'expired' | 'unreachable';

/** A champion's title, or why they have none. */
export type Award = 'title' | 'too-few' | 'barred' | 'had-one-today' | 'voided';

export interface Tournament {
  readonly id: number;
  readonly server: string;
  readonly channel: string;
  /** The public message. Null until Discord has confirmed it. */
  readonly message: string | null;
  readonly locale: string;
  readonly host: Player;
  readonly title: string | null;
  readonly format: TournamentFormat;
  readonly rules: RuleSet;
  readonly bestOf: number;
  readonly seconds: number;
  /** In the order of joining. */
  readonly entrants: readonly Entrant[];
  /** Null in the lobby. */
  readonly play: Play | null;
  /** The end of the lobby, or of a last-standing round. A knockout's clocks are its games'. */
  readonly dueAt: number | null;
  /** Set when an outage has outlasted a knockout round's clocks, until its players are called back. */
  readonly recallAt: number | null;
  readonly ending: TournamentEnding | null;
  readonly endedAt: number | null;
  readonly champion: number | null;
  readonly award: Award | null;
  /** It has ended, and its channel has been told. */
  readonly isSettled: boolean;
}

export function survivors(play: Play): readonly number[] {
  return play.kind === 'knockout' ? stillIn(play) : play.standing;
}

export function isPlayedOut(play: Play): boolean {
  return play.kind === 'knockout' ? isOver(play) : play.standing.length < 2;
}

export function awardFor(champion: { isBarred: boolean; hasTitleToday: boolean }, throwers: number): Award {
  if (champion.isBarred) return 'barred';
  if (throwers < THROWERS_FOR_TITLE) return 'too-few';
  return champion.hasTitleToday ? 'had-one-today' : 'title';
}

/** Best rating first, ties by lot. */
export function seed(
  players: readonly number[],
  ratingOf: (player: number) => number,
  random: Random,
): number[] {
  const shuffled: number[] = [];
  for (const player of players) shuffled.splice(random.below(shuffled.length + 1), 0, player);
  const rated = shuffled.map((player) => ({ player, rating: ratingOf(player) }));
  return rated.sort((a, b) => b.rating - a.rating).map(({ player }) => player);
}
