import { EMPTY_TALLY, type Outcome, type Tally } from '../match/outcome.ts';
import { ALL_TIME, type Period } from '../match/period.ts';
import type { ThrowId } from '../rules/rule-set.ts';
import type { Connection } from './database.ts';

export type TallyKind = `${'rounds' | 'matches'}:computer`;

export interface ThrowCount {
  readonly rules: string;
  readonly throw: ThrowId;
  readonly count: number;
}

export interface TallyStore {
  /** Counts one outcome, for its month and for all time. */
  add(player: number, month: Period, kind: TallyKind, outcome: Outcome): void;
  get(player: number, period: Period, kind: TallyKind): Tally;
  addThrow(player: number, rules: string, choice: ThrowId): void;
  throwCounts(player: number): ThrowCount[];
}

export function asColumns(outcome: Outcome): [won: number, lost: number, drawn: number] {
  return [Number(outcome === 'won'), Number(outcome === 'lost'), Number(outcome === 'drawn')];
}

export function tallyStore(db: Connection): TallyStore {
  const add = db.prepare(`
    INSERT INTO tallies (player, period, kind, won, lost, drawn) VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE
    SET won = won + excluded.won, lost = lost + excluded.lost, drawn = drawn + excluded.drawn`);
  const get = db.prepare<[number, Period, TallyKind], Tally>(
    'SELECT won, lost, drawn FROM tallies WHERE player = ? AND period = ? AND kind = ?',
  );
  const addThrow = db.prepare(`
    INSERT INTO throw_counts (player, rules, throw, count) VALUES (?, ?, ?, 1)
    ON CONFLICT DO UPDATE SET count = count + 1`);
  const throwCounts = db.prepare<[number], ThrowCount>(
    'SELECT rules, throw, count FROM throw_counts WHERE player = ?',
  );

  return {
    add(player, month, kind, outcome) {
      for (const period of [month, ALL_TIME]) add.run(player, period, kind, ...asColumns(outcome));
    },
    get: (player, period, kind) => get.get(player, period, kind) ?? EMPTY_TALLY,
    addThrow: (player, rules, choice) => void addThrow.run(player, rules, choice),
    throwCounts: (player) => throwCounts.all(player),
  };
}
