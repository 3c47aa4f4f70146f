export type RefusalCode =
  | 'ambiguous-throw'
  | 'count-out-of-range'
  | 'game-gone'
  | 'leaderboard-needs-server'
  | 'not-your-game'
  | 'nothing-to-resume'
  | 'starting-too-fast'
  | 'too-fast'
  | 'unknown-button'
  | 'button-from-other-version'
  | 'unknown-choice'
  | 'unknown-command'
  | 'unknown-period'
  | 'unknown-rules'
  | 'unknown-throw';

/**
 * An expected "no", which the player reads as one private sentence. Thrown inside a write, it undoes
 * that write. Strings among the details are plain text, and are escaped when shown.
 */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    readonly details: Readonly<Record<string, string | number>> = {},
  ) {
    super(code);
  }
}
