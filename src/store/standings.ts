import type { Outcome, Tally } from '../match/outcome.ts';
import { ALL_TIME, type Period } from '../match/period.ts';
import type { Connection } from './database.ts';
import { type Ranked, type Ranking, ranking } from './ranking.ts';
import { asColumns } from './tallies.ts';

export interface Standing extends Ranked, Tally {
  readonly streak: number;
}

export interface StandingStore {
  /** Counts one round, for its month and for all time. */
  add(server: string, player: number, month: Period, outcome: Outcome): void;
  readonly byWins: Ranking<Standing>;
  readonly byStreak: Ranking<Standing>;
}

export function standingStore(db: Connection): StandingStore {
  const add = db.prepare(`
    INSERT INTO standings (player, period, server, won, lost, drawn, streak, best_streak)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE
    SET won = won + excluded.won, lost = lost + excluded.lost, drawn = drawn + excluded.drawn,
      streak = iif(excluded.lost, 0, streak + excluded.won),
      best_streak = max(best_streak, streak + excluded.won)`);
  const source = { table: 'standings', columns: 'won, lost, drawn, streak' };

  return {
    add(server, player, month, outcome) {
      const [won, lost, drawn] = asColumns(outcome);
      for (const period of [month, ALL_TIME]) add.run(player, period, server, won, lost, drawn, won, won);
    },
    byWins: ranking(db, { ...source, score: 'won' }),
    byStreak: ranking(db, { ...source, score: 'best_streak' }),
  };
}
