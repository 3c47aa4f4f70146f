import glicko2 from 'glicko2-lite';
import { expect } from 'vitest';
import type { Harness } from './harness.ts';

// A second opinion on the stored sums, which shares no code with the product.

type Queryable = Pick<Harness, 'query'>;

const SEATED = `
  WITH seated AS (
    SELECT games.*, seat, iif(seat, player_1, player_0) AS player, iif(contest = 'solo', 'computer', 'people') AS side
    FROM games, (SELECT 0 AS seat UNION SELECT 1)
    WHERE NOT is_voided AND iif(seat, player_1, player_0) IN (SELECT id FROM players WHERE NOT is_erased)
  ), periods AS (SELECT 'all' AS format UNION SELECT '%Y-%m'),
  played AS (
    SELECT rounds.id, player, side, computer, number <= early_wins_0 + early_wins_1 + early_draws AS is_early,
      iif(rated_order, strftime(periods.format, ended_at / 1000, 'unixepoch'), NULL) AS rated_period, rules, iif(seat, throw_1, throw_0) AS throw, rounds.winner = seat AS won,
      strftime(periods.format, played_at / 1000, 'unixepoch') AS period
    FROM seated JOIN rounds ON game = seated.id, periods WHERE throw_0 IS NOT NULL
  ), decided AS (
    SELECT player, side, winner = seat AS won, strftime(periods.format, ended_at / 1000, 'unixepoch') AS period
    FROM seated, periods
    WHERE ending IN ('played-out', 'resigned', 'forfeit', 'decided', 'cut-off') AND NOT (winner IS 0 AND seated.format = 'rounds' AND used_up > 0)
  )`;
const OUTCOMES = 'sum(won IS 1) AS won, sum(won IS 0) AS lost, sum(won IS NULL) AS drawn';

export function expectTrueSums(db: Queryable) {
  expect(db.query("SELECT * FROM tallies WHERE kind NOT LIKE 'versus%' ORDER BY 1, 2, 3")).toEqual(
    db.query(`${SEATED}
      SELECT player, period, 'rounds:' || side AS kind, ${OUTCOMES} FROM played GROUP BY 1, 2, 3 UNION ALL
      SELECT player, period, 'matches:' || side, ${OUTCOMES} FROM decided GROUP BY 1, 2, 3 ORDER BY 1, 2, 3`),
  );
  expect(db.query('SELECT * FROM throw_counts ORDER BY 1, 2, 3')).toEqual(
    db.query(
      `${SEATED} SELECT player, rules, throw, count(*) AS count FROM played WHERE period = 'all' GROUP BY 1, 2, 3`,
    ),
  );
  expectTrueStandings(db);
  expectTrueRatings(db);
}

function expectTrueStandings(db: Queryable) {
  const runs = db.query<{ key: string; run: string }>(`${SEATED}
    SELECT player || ' ' || iif(is_in_streak, period, rated_period) AS key,
      group_concat(substr(iif(is_in_streak, 'LWD', 'lwd'), coalesce(won, 2) + 1, 1), '' ORDER BY id) AS run
    FROM (SELECT *, computer IS 'random' OR is_early AS is_in_streak FROM played)
    WHERE is_in_streak OR rated_period IS NOT NULL GROUP BY 1 ORDER BY 1`);
  expect(
    db.query(
      "SELECT player || ' ' || period AS key, won, lost, drawn, streak, best_streak FROM standings ORDER BY 1",
    ),
  ).toEqual(
    runs.map(({ key, run }) => {
      const streaks = run
        .replace(/[^WL]/g, '')
        .split('L')
        .map(({ length }) => length);
      const [won, lost, drawn] = ['W', 'L', 'D'].map((letter) => run.toUpperCase().split(letter).length - 1);
      return { key, won, lost, drawn, streak: streaks.at(-1), best_streak: Math.max(...streaks) };
    }),
  );
}

function expectTrueRatings(db: Queryable) {
  const ratings = new Map<string, { rating: number; rd: number; vol: number; matches: number }>();
  const games = db.query<{ player_0: number; player_1: number; winner: number | null; ended_at: number }>(`
    SELECT * FROM games WHERE rated_status = 'rated' AND NOT is_voided
      AND ending IN ('played-out', 'resigned', 'forfeit', 'decided', 'cut-off') ORDER BY ended_at, rated_order`);
  for (const game of games) {
    for (const period of ['all', new Date(game.ended_at).toISOString().slice(0, 7)]) {
      const sides = [game.player_0, game.player_1].map((player) => ({
        key: `${player} ${period}`,
        ...(ratings.get(`${player} ${period}`) ?? { rating: 1500, rd: 350, vol: 0.06, matches: 0 }),
      }));
      for (const [seat, { key, rating, rd, vol, matches }] of sides.entries()) {
        const other = sides[1 - seat] ?? { rating: Number.NaN, rd: Number.NaN };
        const score = game.winner === null ? 0.5 : Number(game.winner === seat);
        ratings.set(key, {
          ...glicko2(rating, rd, vol, [[other.rating, other.rd, score]], { tau: 0.5 }),
          matches: matches + 1,
        });
      }
    }
  }
  const erased = db.query('SELECT id FROM players WHERE is_erased').map(({ id }) => id);
  const stored = db.query<{ key: string }>(
    "SELECT player || ' ' || period AS key, rating, matches FROM ratings",
  );
  expect(new Set(stored)).toEqual(
    new Set(
      [...ratings]
        .filter(([key]) => !erased.includes(Number.parseInt(key, 10)))
        .map(([key, { rating, matches }]) => ({ key, rating: Math.round(rating), matches })),
    ),
  );
}
