import type { Outcome } from '../../match/outcome.ts';
import type { TallyKind } from '../../stats/ledger.ts';
import { ALL_TIME, type Period } from '../../stats/period.ts';
import type { Recount, StandingRow, TallyRow, ThrowCount } from '../../stats/recount.ts';
import { EMPTY_TALLY, type Tally, tallyOf, total } from '../../stats/tally.ts';
import type { Connection } from '../connection.ts';
import { paged } from '../pages.ts';
import { type Ranked, ranking } from '../ranking.ts';

export interface Standing extends Ranked, Tally {
  readonly streak: number;
}

/** An index is rewritten if a statement so much as names its column, so each outcome names only its own. */
const ON_STANDING: Record<Outcome, string> = {
  won: 'won = won + 1, streak = streak + 1',
  lost: 'lost = lost + 1, streak = 0',
  drawn: 'drawn = drawn + 1',
};
const ADD_COUNTS = 'won = won + excluded.won, lost = lost + excluded.lost, drawn = drawn + excluded.drawn';

export function tallyStore(db: Connection) {
  const addTally = db.run(`
    INSERT INTO tallies (player, period, kind, won, lost, drawn) VALUES (?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET ${ADD_COUNTS}`);
  const adding = (outcome: Outcome): ((player: number, period: Period) => number) =>
    db.changes(`UPDATE standings SET ${ON_STANDING[outcome]} WHERE player = ? AND period = ?`);
  const add = { won: adding('won'), lost: adding('lost'), drawn: adding('drawn') };
  const raiseBest = db.run(
    'UPDATE standings SET best_streak = streak WHERE player = ? AND period = ? AND streak > best_streak',
  );
  const addThrows = db.run(`
    INSERT INTO throw_counts (player, rules, throw, count) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET count = count + excluded.count`);
  const putStanding = db.run(`
    INSERT INTO standings (player, server, period, won, lost, drawn, streak, best_streak)
    SELECT id, server, ?, ?, ?, ?, ?, ? FROM players WHERE id = ?
    ON CONFLICT DO UPDATE SET ${ADD_COUNTS}`);
  const get = db.row<[number, Period, TallyKind], Tally>(
    'SELECT won, lost, drawn FROM tallies WHERE player = ? AND period = ? AND kind = ?',
  );
  const throwCounts = db.rows<[object], ThrowCount>(`
    SELECT rules, throw, count FROM throw_counts WHERE player = @player AND rules = (
      SELECT rules FROM throw_counts WHERE player = @player GROUP BY rules ORDER BY sum(count) DESC LIMIT 1)`);
  const keysOf = <Row>(from: string, ...key: string[]): ReturnType<typeof paged<Row>> =>
    paged(db, { columns: key.join(), from, where: 'player = @player', key });
  const tallyKeys = keysOf<Pick<TallyRow, 'period' | 'kind'>>('tallies', 'period', 'kind');
  const throwKeys = keysOf<Omit<ThrowCount, 'count'>>('throw_counts', 'rules', 'throw');
  const dropTally = db.run('DELETE FROM tallies WHERE player = ? AND period = ? AND kind = ?');
  const dropThrows = db.run('DELETE FROM throw_counts WHERE player = ? AND rules = ? AND throw = ?');
  const dropStandings = db.run('DELETE FROM standings WHERE player = ?');
  const standings = { table: 'standings', columns: 'won, lost, drawn, streak' };

  return {
    addTally(player: number, month: Period, kind: TallyKind, outcome: Outcome): void {
      const { won, lost, drawn } = tallyOf(outcome);
      for (const period of [month, ALL_TIME]) addTally(player, period, kind, won, lost, drawn);
    },
    addThrow: (player: number, rules: string, choice: string): void => addThrows(player, rules, choice, 1),
    addToWins(player: number, month: Period, { won, lost, drawn }: Tally): void {
      for (const period of [month, ALL_TIME]) putStanding(period, won, lost, drawn, 0, 0, player);
    },
    addStanding(player: number, month: Period, outcome: Outcome): void {
      const { won, lost, drawn } = tallyOf(outcome);
      for (const period of [month, ALL_TIME]) {
        const isFirst = add[outcome](player, period) === 0;
        if (isFirst) putStanding(period, won, lost, drawn, won, won, player);
        else if (won) raiseBest(player, period);
      }
    },
    get: (player: number, period: Period, kind: TallyKind): Tally => get(player, period, kind) ?? EMPTY_TALLY,
    /** The counts of the rule set in which the player has thrown most. */
    throwCounts: (player: number): ThrowCount[] => throwCounts({ player }),
    /** All time, and whether or not the player is on a leaderboard. */
    standingOf: db.row<[player: number], StandingRow>(`
      SELECT period, won, lost, drawn, streak, best_streak AS bestStreak FROM standings
      WHERE player = ? AND period = '${ALL_TIME}'`),
    // A void only takes away, so a recount has no sum that is not stored.
    /** For each of the player's stored sums, the change that sets it to what a recount has at that moment. */
    *corrections(player: number): Generator<(recount: Recount) => void> {
      for (const { period, kind } of tallyKeys({ player })) {
        yield (recount) => {
          const tally = recount.tally(period, kind);
          dropTally(player, period, kind);
          if (total(tally) > 0) addTally(player, period, kind, tally.won, tally.lost, tally.drawn);
        };
      }
      for (const { rules, throw: choice } of throwKeys({ player })) {
        yield (recount) => {
          const count = recount.throwCount(rules, choice);
          dropThrows(player, rules, choice);
          if (count > 0) addThrows(player, rules, choice, count);
        };
      }
      yield (recount) => {
        dropStandings(player);
        for (const { period, won, lost, drawn, streak, bestStreak } of recount.standings())
          putStanding(period, won, lost, drawn, streak, bestStreak, player);
      };
    },
    byWins: ranking<Standing>(db, { ...standings, score: 'won', needsScore: true }),
    byStreak: ranking<Standing>(db, { ...standings, score: 'best_streak', needsScore: true }),
  };
}
