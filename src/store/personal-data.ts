import type { Connection } from './database.ts';

const ROUNDS_PER_READ = 2000;

export type Entry = readonly [section: string, row: object];

export interface PersonalDataStore {
  /** Everything stored about one player, read a little at a time. It names nobody else and opens no secret. */
  entries(player: number, games: readonly number[]): Generator<Entry>;
}

const time = (column: string, name: string): string =>
  `strftime('%Y-%m-%dT%H:%M:%fZ', ${column} / 1000.0, 'unixepoch') AS ${name}`;
const bySeat = (own: string, other: string): string => `iif(player_0 = @player, ${own}, ${other})`;
const RESULT = (winner: string): string =>
  `CASE ${winner} WHEN ${bySeat('0', '1')} THEN 'you' WHEN ${bySeat('1', '0')} THEN 'opponent' END AS winner`;

const SECTIONS: Readonly<Record<string, string>> = {
  profiles: 'SELECT user_id, name FROM players WHERE id = @player',
  tallies: `SELECT period, iif(kind LIKE 'versus:%', 'matches against one opponent', kind) AS kind, won, lost, drawn
    FROM tallies WHERE player = @player`,
  throwCounts: 'SELECT rules, throw, count FROM throw_counts WHERE player = @player',
  standings: 'SELECT period, won, lost, drawn, streak, best_streak FROM standings WHERE player = @player',
  ratingHistory: `SELECT period, ${time('played_at', 'at')}, rating, deviation, volatility, matches, change
    FROM rating_steps WHERE player = @player`,
  readerStandings: 'SELECT period, won, lost, drawn, score FROM reader_standings WHERE player = @player',
  readerMemories: 'SELECT rules, hex(memory) AS memory FROM reader_memories WHERE player = @player',
  tournamentsHosted: 'SELECT id, channel, title, format, rules, ending FROM tournaments WHERE host = @player',
  tournamentsEntered: `SELECT tournaments.id, format, rules, ending, has_thrown, champion IS @player AS is_champion
    FROM entrants JOIN tournaments ON tournaments.id = tournament WHERE player = @player`,
  lastStandingThrows: `SELECT tournament, fullkey AS round, value AS throw
    FROM entrants JOIN tournaments ON tournaments.id = tournament, json_tree(play)
    WHERE player = @player AND format = 'last-standing' AND path LIKE '%.throws' AND key = cast(player AS TEXT)`,
  rulings: `SELECT ${time('at', 'at')}, action, game, count, referee = @player AS was_referee
    FROM rulings WHERE referee = @player OR player = @player OR other = @player`,
  boards: `SELECT game, message, boards.channel, locale FROM games JOIN boards ON game = id
    WHERE (player_0 = @player AND slot != 'seat-1') OR (player_1 = @player AND slot != 'seat-0')`,
  ruleSetDrafts: 'SELECT title, text FROM rule_drafts WHERE player = @player',
};

export function personalDataStore(db: Connection): PersonalDataStore {
  const sections = Object.entries(SECTIONS).map(
    ([name, sql]) => [name, db.prepare<[object], object>(sql)] as const,
  );
  const game = db.prepare<[object], object>(`
    SELECT id, channel, contest, computer, tournament, rules, format, length, seconds, is_private, stakes,
      ${time('created_at', 'created')}, ${time('ended_at', 'ended')}, ending, ${RESULT('winner')}, is_voided,
      ${bySeat('locked_0', 'locked_1')} AS your_locked_throw
    FROM games WHERE id = @game`);
  const rounds = db.prepare<[object], object>(`
    SELECT game, number, ${time('played_at', 'at')}, ${bySeat('throw_0', 'throw_1')} AS your_throw,
      ${bySeat('throw_1', 'throw_0')} AS other_throw, ${RESULT('rounds.winner')}, rounds.nonce
    FROM rounds JOIN games ON games.id = game WHERE game = @game AND number > @after
    ORDER BY number LIMIT ${ROUNDS_PER_READ}`);

  return {
    *entries(player, games) {
      for (const [name, statement] of sections)
        for (const row of statement.all({ player })) yield [name, row];
      for (const id of games) {
        for (const row of game.all({ player, game: id })) yield ['games', row];
        for (let after = 0, isFull = true; isFull; after += ROUNDS_PER_READ) {
          const page = rounds.all({ player, game: id, after });
          for (const row of page) yield ['rounds', row];
          isFull = page.length === ROUNDS_PER_READ;
        }
      }
    },
  };
}
