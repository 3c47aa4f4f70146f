import type { Outcome } from '../../match/outcome.ts';
import type { Purse } from '../../opponents/reader/purse.ts';
import { readerScore } from '../../rating/reader-score.ts';
import { ALL_TIME, type Period } from '../../stats/period.ts';
import { EMPTY_TALLY, plus, type Tally, tallyOf, total } from '../../stats/tally.ts';
import type { Connection } from '../connection.ts';
import { type Ranked, ranking } from '../ranking.ts';

/** A player's memories are one per rule set. Of those for a server's own sets, only the last used are kept. */
const OWN_SETS_REMEMBERED = 3;

export type ReaderStanding = Ranked & Tally;

export function readerStore(db: Connection) {
  const standing = db.row<[number, Period], Tally>(
    'SELECT won, lost, drawn FROM reader_standings WHERE player = ? AND period = ?',
  );
  const putStanding = db.run('REPLACE INTO reader_standings VALUES (?, ?, ?, ?, ?, ?, ?)');
  const erase = db.run('DELETE FROM reader_memories WHERE player = ?');
  const keepPurse = db.run('REPLACE INTO reader_purses VALUES (?, ?, ?)');
  const purseOf = db.row<[number], Purse>('SELECT funds, rounds FROM reader_purses WHERE player = ?');
  const dropPurse = db.run('DELETE FROM reader_purses WHERE player = ?');

  return {
    openGame: db.value<[player: number], number>(
      "SELECT id FROM games WHERE player_0 = ? AND computer = 'reader' AND ending IS NULL",
    ),
    recall: db.value<[player: number, rules: string], Uint8Array>(
      'SELECT memory FROM reader_memories WHERE player = ? AND rules = ?',
    ),
    /** The built-in rule set that the player last played against the reader. */
    latestBuiltIn: db.value<[player: number], string>(`
      SELECT rules FROM reader_memories WHERE player = ? AND rules NOT IN (SELECT id FROM rule_sets)
      ORDER BY last_game DESC`),
    roundsIn: (player: number, period: Period): number => total(standing(player, period) ?? EMPTY_TALLY),
    remembers: db.exists<[player: number]>('SELECT 1 FROM reader_memories WHERE player = ?'),
    keep: db.run<[player: number, rules: string, memory: Uint8Array, game: number]>(`
      INSERT INTO reader_memories (player, rules, memory, last_game) VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET memory = excluded.memory, last_game = excluded.last_game`),
    trim: db.run<[player: number]>(`
      DELETE FROM reader_memories WHERE rowid IN
        (SELECT rowid FROM reader_memories WHERE player = ? AND rules IN (SELECT id FROM rule_sets)
         ORDER BY last_game DESC LIMIT -1 OFFSET ${OWN_SETS_REMEMBERED})`),
    addStanding(server: string, player: number, month: Period, outcome: Outcome): void {
      for (const period of [month, ALL_TIME]) {
        const tally = plus(standing(player, period) ?? EMPTY_TALLY, tallyOf(outcome));
        putStanding(player, period, server, tally.won, tally.lost, tally.drawn, readerScore(tally));
      }
    },
    /** Erases the memories. The purse is kept for the player's next game, so that erasing does not refill it. */
    erase(player: number, purse: Purse | null): void {
      erase(player);
      if (purse) keepPurse(player, purse.funds, purse.rounds);
    },
    /** Removes and returns the purse that `erase` kept. */
    takePurse(player: number): Purse | undefined {
      const purse = purseOf(player);
      if (purse) dropPurse(player);
      return purse;
    },
    leaderboard: ranking<ReaderStanding>(db, {
      table: 'reader_standings',
      score: 'score',
      columns: 'won, lost, drawn',
    }),
  };
}
