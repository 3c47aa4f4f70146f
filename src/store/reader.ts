import { EMPTY_TALLY, type Outcome, type Tally, total } from '../match/outcome.ts';
import { ALL_TIME, type Period } from '../match/period.ts';
import type { Purse } from '../opponents/reader/purse.ts';
import { readerScore } from '../rating/reader-score.ts';
import type { Connection } from './database.ts';
import { type Ranked, type Ranking, ranking } from './ranking.ts';

/** A player's memories are one per rule set. Of those for own sets, the longest unused makes room. */
const OWN_SETS_REMEMBERED = 3;

export type ReaderStanding = Ranked & Tally;

export interface ReaderStore {
  openGame(player: number): number | undefined;
  recall(player: number, rules: string): Uint8Array | null;
  /** The built-in rule set that the player last played against the reader. */
  latestBuiltIn(player: number): string | undefined;
  roundsIn(player: number, period: Period): number;
  remembers(player: number): boolean;
  keep(player: number, rules: string, memory: Uint8Array, game: number): void;
  trim(player: number): void;
  addStanding(server: string, player: number, month: Period, outcome: Outcome): void;
  /** Erases the memories. The purse waits for the next one. */
  erase(player: number, purse: Purse | null): void;
  /** Gives a purse that has outlived its memory, once. */
  takePurse(player: number): Purse | undefined;
  readonly board: Ranking<ReaderStanding>;
}

export function readerStore(db: Connection): ReaderStore {
  const openGame = db
    .prepare<[number], number>(
      "SELECT id FROM games WHERE player_0 = ? AND computer = 'reader' AND ending IS NULL",
    )
    .pluck();
  const recall = db
    .prepare<[number, string], Buffer>('SELECT memory FROM reader_memories WHERE player = ? AND rules = ?')
    .pluck();
  const latestBuiltIn = db
    .prepare<[number], string>(`
      SELECT rules FROM reader_memories WHERE player = ? AND rules NOT IN (SELECT id FROM rule_sets)
      ORDER BY last_game DESC`)
    .pluck();
  const remembers = db.prepare('SELECT 1 FROM reader_memories WHERE player = ?');
  const keep = db.prepare(`
    INSERT INTO reader_memories (player, rules, memory, last_game) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET memory = excluded.memory, last_game = excluded.last_game`);
  const trim = db.prepare(`
    DELETE FROM reader_memories WHERE rowid IN
      (SELECT rowid FROM reader_memories WHERE player = ? AND rules IN (SELECT id FROM rule_sets)
       ORDER BY last_game DESC LIMIT -1 OFFSET ${OWN_SETS_REMEMBERED})`);
  const standing = db.prepare<[number, Period], Tally>(
    'SELECT won, lost, drawn FROM reader_standings WHERE player = ? AND period = ?',
  );
  const putStanding = db.prepare('REPLACE INTO reader_standings VALUES (?, ?, ?, ?, ?, ?, ?)');
  const erase = db.prepare('DELETE FROM reader_memories WHERE player = ?');
  const keepPurse = db.prepare('REPLACE INTO reader_purses VALUES (?, ?, ?)');
  const purseOf = db.prepare<[number], Purse>('SELECT funds, rounds FROM reader_purses WHERE player = ?');
  const dropPurse = db.prepare('DELETE FROM reader_purses WHERE player = ?');

  return {
    openGame: (player) => openGame.get(player),
    recall: (player, rules) => recall.get(player, rules) ?? null,
    latestBuiltIn: (player) => latestBuiltIn.get(player),
    roundsIn: (player, period) => total(standing.get(player, period) ?? EMPTY_TALLY),
    remembers: (player) => remembers.get(player) !== undefined,
    keep: (player, rules, memory, game) => void keep.run(player, rules, memory, game),
    trim: (player) => void trim.run(player),
    addStanding(server, player, month, outcome) {
      for (const period of [month, ALL_TIME]) {
        const before = standing.get(player, period) ?? EMPTY_TALLY;
        const tally = { ...before, [outcome]: before[outcome] + 1 };
        putStanding.run(player, period, server, tally.won, tally.lost, tally.drawn, readerScore(tally));
      }
    },
    erase(player, purse) {
      erase.run(player);
      if (purse) keepPurse.run(player, purse.funds, purse.rounds);
    },
    takePurse(player) {
      const purse = purseOf.get(player);
      if (purse) dropPurse.run(player);
      return purse;
    },
    board: ranking(db, { table: 'reader_standings', score: 'score', columns: 'won, lost, drawn' }),
  };
}
