import {
  BEST_DAYS,
  DAILY_ROUNDS,
  type Daily,
  dailyScore,
  dayOf,
  runAfter,
  startOf,
} from '../../match/daily.ts';
import type { DailyGame } from '../../match/game.ts';
import { readHabit, writeHabit } from '../../opponents/rivals/habit.ts';
import { dateOf, monthOf } from '../../stats/period.ts';
import type { Connection } from '../connection.ts';
import { type Ranked, ranking } from '../ranking.ts';

export interface DailyStanding extends Ranked {
  /** How many days make up a month's score. Null for one day's. */
  readonly days: number | null;
}

type Row = Pick<Daily, 'nonce' | 'runBefore'> & { period: string; habit: string };

const periodOf = (day: number): string => dateOf(startOf(day));

/** SQL for the score and the days of one player's month. */
const monthsBest = (player: string, month: string): string => `
  SELECT cast(total(score) AS INTEGER), count(*) FROM (
    SELECT score FROM dailies day WHERE day.player = ${player} AND day.period BETWEEN ${month} AND ${month} || '-31'
      AND score > 0 ORDER BY score DESC LIMIT ${BEST_DAYS})`;

export function dailyStore(db: Connection) {
  const find = db.row<[number], Row>(
    'SELECT period, habit, nonce, run_before AS runBefore FROM dailies WHERE game = ?',
  );
  const gameOn = db.value<[number, string], number>(
    'SELECT game FROM dailies WHERE player = ? AND period = ?',
  );
  const runOn = db.number<[number, string]>('SELECT run FROM dailies WHERE player = ? AND period = ?');
  const insert = db.run('INSERT INTO dailies VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)');
  const end = db.run('UPDATE dailies SET score = ?, run = ? WHERE game = ?');
  const sumMonth = db.run(
    `REPLACE INTO daily_months SELECT @player, @month, @server, * FROM (${monthsBest('@player', '@month')})`,
  );

  return {
    find(game: number): Daily | null {
      const row = find(game);
      return row
        ? {
            day: dayOf(Date.parse(row.period)),
            habit: readHabit(row.habit),
            nonce: row.nonce,
            runBefore: row.runBefore,
          }
        : null;
    },
    gameOn: (player: number, day: number): number | undefined => gameOn(player, periodOf(day)),
    /** The days in a row, up to that one, on which the player finished their game. */
    runOn: (player: number, day: number): number => runOn(player, periodOf(day)),
    bestRun: db.number<[player: number]>('SELECT max(run) FROM dailies WHERE player = ?'),
    insert({ id, server, player, daily }: DailyGame): void {
      insert(
        player.id,
        periodOf(daily.day),
        server,
        id,
        writeHabit(daily.habit),
        daily.nonce,
        daily.runBefore,
      );
    },
    end({ id, server, player, daily, match }: DailyGame): void {
      end(dailyScore(match), runAfter(daily, match), id);
      sumMonth({ player: player.id, month: monthOf(startOf(daily.day)), server });
    },
    ofDay: ranking<DailyStanding>(db, {
      table: 'dailies',
      score: 'score',
      columns: 'NULL AS days',
      needsScore: true,
    }),
    ofMonth: ranking<DailyStanding>(db, {
      table: 'daily_months',
      score: 'score',
      columns: 'days',
      needsScore: true,
    }),
    /** The players with a day or a month that does not follow from their games. */
    miscounted: db.values<[], number>(`
      WITH counted AS (SELECT *, wins_0 + wins_1 + draws AS played FROM games)
      SELECT player FROM dailies JOIN counted ON id = game
      WHERE score IS NOT iif(ending IS NULL, NULL, wins_0 - wins_1 - ${DAILY_ROUNDS} + played)
        OR run IS NOT iif(ending IS NULL, NULL, iif(played = ${DAILY_ROUNDS}, run_before + 1, 0))
        OR run_before != (SELECT total(run) FROM dailies eve WHERE eve.player = dailies.player AND eve.period = date(dailies.period, '-1 day'))
        OR (score IS NOT NULL AND (player, substr(period, 1, 7)) NOT IN (SELECT player, period FROM daily_months))
      UNION SELECT player FROM daily_months WHERE (score, days) IS NOT (${monthsBest('daily_months.player', 'daily_months.period')})`),
  };
}
