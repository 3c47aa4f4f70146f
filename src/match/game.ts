import type { Match } from './match.ts';

/** Stands in for a server in DMs, and where only the player installed the app. */
export const NO_SERVER = '';

/** One person in one server. */
export interface Player {
  readonly id: number;
  readonly userId: string;
  readonly name: string;
}

/** A match with everything around it: who plays it, where, and by when. */
export interface Game {
  readonly id: number;
  readonly server: string;
  readonly channel: string;
  readonly player: Player;
  readonly match: Match;
  /** Seals the computer's locked throw. */
  readonly nonce: string | null;
  /** Opens the seal of the last round. */
  readonly lastNonce: string | null;
  readonly isPrivate: boolean;
  readonly dueAt: number | null;
  readonly rematchId: number | null;
  /** Grows with every change, so that a drawing can tell that it is out of date. */
  readonly revision: number;
}
