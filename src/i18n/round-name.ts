import type { Say } from './language.ts';

const LAST_ROUNDS = ['knockout.final', 'knockout.semi-finals', 'knockout.quarter-finals'] as const;

/** Rounds count from 1. */
export function roundName(round: number, rounds: number, say: Say): string {
  return say(LAST_ROUNDS[rounds - round] ?? 'knockout.round', { round });
}
