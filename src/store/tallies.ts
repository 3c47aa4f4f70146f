import type { Ledger, TallyKind } from '../match/ledger.ts';
import { EMPTY_TALLY, type Outcome, type Tally } from '../match/outcome.ts';
import { ALL_TIME, type Period } from '../match/period.ts';
import type { Sums, ThrowCount } from '../match/recount.ts';
import type { Connection } from './database.ts';
import { type Ranked, type Ranking, ranking } from './ranking.ts';

export interface Standing extends Ranked, Tally {
  readonly streak: number;
}

export interface TallyStore extends Ledger {
  get(player: number, period: Period, kind: TallyKind): Tally;
  throwCounts(player: number): ThrowCount[];
  replace(player: number, sums: Sums): void;
  readonly byWins: Ranking<Standing>;
  readonly byStreak: Ranking<Standing>;
}

const ADD_OUTCOMES = 'won = won + excluded.won, lost = lost + excluded.lost, drawn = drawn + excluded.drawn';

export function tallyStore(db: Connection): TallyStore {
  const addTally = db.prepare(`
    INSERT INTO tallies (player, period, kind, won, lost, drawn) VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET ${ADD_OUTCOMES}`);
  const addThrows = db.prepare(`
    INSERT INTO throw_counts (player, rules, throw, count) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET count = count + excluded.count`);
  const addStanding = db.prepare(`
    INSERT INTO standings (player, server, period, won, lost, drawn, streak, best_streak)
    SELECT id, server, ?, ?, ?, ?, ?, ? FROM players WHERE id = ?
    ON CONFLICT DO UPDATE SET ${ADD_OUTCOMES},
      streak = iif(excluded.lost, 0, streak + excluded.won), best_streak = max(best_streak, streak + excluded.won)`);
  const get = db.prepare<[number, Period, TallyKind], Tally>(
    'SELECT won, lost, drawn FROM tallies WHERE player = ? AND period = ? AND kind = ?',
  );
  const throwCounts = db.prepare<[number], ThrowCount>(
    'SELECT rules, throw, count FROM throw_counts WHERE player = ?',
  );
  const clear = ['tallies', 'throw_counts', 'standings'].map((table) =>
    db.prepare(`DELETE FROM ${table} WHERE player = ?`),
  );
  const standings = { table: 'standings', columns: 'won, lost, drawn, streak' };

  return {
    addTally(player, month, kind, outcome) {
      for (const period of [month, ALL_TIME]) addTally.run(player, period, kind, ...asColumns(outcome));
    },
    addThrow: (player, rules, choice) => void addThrows.run(player, rules, choice, 1),
    addStanding(player, month, outcome) {
      const [won, lost, drawn] = asColumns(outcome);
      for (const period of [month, ALL_TIME]) addStanding.run(period, won, lost, drawn, won, won, player);
    },
    get: (player, period, kind) => get.get(player, period, kind) ?? EMPTY_TALLY,
    throwCounts: (player) => throwCounts.all(player),
    replace(player, sums) {
      for (const statement of clear) statement.run(player);
      for (const row of sums.tallies)
        addTally.run(player, row.period, row.kind, row.won, row.lost, row.drawn);
      for (const row of sums.throws) addThrows.run(player, row.rules, row.throw, row.count);
      for (const row of sums.standings) {
        addStanding.run(row.period, row.won, row.lost, row.drawn, row.streak, row.bestStreak, player);
      }
    },
    byWins: ranking(db, { ...standings, score: 'won' }),
    byStreak: ranking(db, { ...standings, score: 'best_streak' }),
  };
}

function asColumns(outcome: Outcome): [won: number, lost: number, drawn: number] {
  return [Number(outcome === 'won'), Number(outcome === 'lost'), Number(outcome === 'drawn')];
}
