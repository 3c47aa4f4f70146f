import type { Statement } from 'better-sqlite3';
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

/** An index is rewritten if a statement so much as names its column, so each outcome names only its own. */
const EFFECTS: Record<Outcome, { first: string; onStanding: string }> = {
  won: { first: '1, 0, 0', onStanding: 'won = won + 1, streak = streak + 1' },
  lost: { first: '0, 1, 0', onStanding: 'lost = lost + 1, streak = 0' },
  drawn: { first: '0, 0, 1', onStanding: 'drawn = drawn + 1' },
};

export function tallyStore(db: Connection): TallyStore {
  const adding = (outcome: Outcome): Record<'tally' | 'standing', Statement> => {
    const { first, onStanding } = EFFECTS[outcome];
    return {
      tally: db.prepare(`
        INSERT INTO tallies (player, kind, period, won, lost, drawn)
        VALUES (?, ?, ?, ${first}), (?, ?, '${ALL_TIME}', ${first})
        ON CONFLICT DO UPDATE SET ${outcome} = ${outcome} + 1`),
      standing: db.prepare(`UPDATE standings SET ${onStanding} WHERE player = ? AND period = ?`),
    };
  };
  const add = { won: adding('won'), lost: adding('lost'), drawn: adding('drawn') };
  const raiseBest = db.prepare(
    'UPDATE standings SET best_streak = streak WHERE player = ? AND period = ? AND streak > best_streak',
  );
  const addThrows = db.prepare(`
    INSERT INTO throw_counts (player, rules, throw, count) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET count = count + excluded.count`);
  const putTally = db.prepare(
    'INSERT INTO tallies (player, period, kind, won, lost, drawn) VALUES (?, ?, ?, ?, ?, ?)',
  );
  const putStanding = db.prepare(`
    INSERT INTO standings (player, server, period, won, lost, drawn, streak, best_streak)
    SELECT id, server, ?, ?, ?, ?, ?, ? FROM players WHERE id = ?`);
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
    addTally: (player, month, kind, outcome) =>
      void add[outcome].tally.run(player, kind, month, player, kind),
    addThrow: (player, rules, choice) => void addThrows.run(player, rules, choice, 1),
    addStanding(player, month, outcome) {
      const [won, lost, drawn] = asColumns(outcome);
      for (const period of [month, ALL_TIME]) {
        const isFirst = add[outcome].standing.run(player, period).changes === 0;
        if (isFirst) putStanding.run(period, won, lost, drawn, won, won, player);
        else if (won) raiseBest.run(player, period);
      }
    },
    get: (player, period, kind) => get.get(player, period, kind) ?? EMPTY_TALLY,
    throwCounts: (player) => throwCounts.all(player),
    replace(player, sums) {
      for (const statement of clear) statement.run(player);
      for (const row of sums.tallies)
        putTally.run(player, row.period, row.kind, row.won, row.lost, row.drawn);
      for (const row of sums.throws) addThrows.run(player, row.rules, row.throw, row.count);
      for (const row of sums.standings) {
        putStanding.run(row.period, row.won, row.lost, row.drawn, row.streak, row.bestStreak, player);
      }
    },
    byWins: ranking(db, { ...standings, score: 'won' }),
    byStreak: ranking(db, { ...standings, score: 'best_streak' }),
  };
}

function asColumns(outcome: Outcome): [won: number, lost: number, drawn: number] {
  return [Number(outcome === 'won'), Number(outcome === 'lost'), Number(outcome === 'drawn')];
}
