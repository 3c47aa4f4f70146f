import glicko2 from 'glicko2-lite';

export interface Skill {
  readonly rating: number;
  readonly deviation: number;
  readonly volatility: number;
}

/** Glickman's values for an unrated player, and the τ of his worked example. */
export const UNKNOWN_SKILL: Skill = { rating: 1500, deviation: 350, volatility: 0.06 };
const TAU = 0.5;

/** One Glicko-2 rating period. A score is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function afterPeriod(skill: Skill, results: readonly { opponent: Skill; score: number }[]): Skill {
  const { rating, rd, vol } = glicko2(
    skill.rating,
    skill.deviation,
    skill.volatility,
    results.map(({ opponent, score }) => [opponent.rating, opponent.deviation, score]),
    { tau: TAU },
  );
  return { rating, deviation: rd, volatility: vol };
}
