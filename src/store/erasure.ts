import type { Connection } from './database.ts';

/** What opponents see in place of a deleted person's name, in any language. */
const NO_NAME = '???';
const ROWS_PER_STEP = 2000;
const GAMES_AT_A_TIME = 500;

const OWN_TABLES = [
  'tallies',
  'throw_counts',
  'standings',
  'ratings',
  'reader_memories',
  'reader_standings',
  'rule_drafts',
  'pending_recounts',
];

export interface ErasureStore {
  /** Leaves a nameless player in their opponents' duels, and queues the rest of their rows for deletion. */
  erase(player: number): void;
  /** Deletes some of an erased player's games or a departed server's rows. False when nothing is left. */
  purgeStep(departedBefore: number): boolean;
  hasPurges(departedBefore: number): boolean;
}

export function erasureStore(db: Connection): ErasureStore {
  const erase = [
    `UPDATE players SET user_id = '-' || id, name = '${NO_NAME}', is_erased = 1 WHERE id = ?`,
    'UPDATE tournaments SET title = NULL WHERE host = ?',
    'INSERT OR IGNORE INTO pending_purges VALUES (?)',
    ...OWN_TABLES.map((table) => `DELETE FROM ${table} WHERE player = ?`),
  ].map((sql) => db.prepare(sql));
  const commit = db.prepare('UPDATE departures SET is_final = 1 WHERE server = ?');
  const nextPlayer = db.prepare<[], number>('SELECT player FROM pending_purges').pluck();
  const nextServer = db.prepare<[number], string>('SELECT server FROM departures WHERE at <= ?').pluck();

  const soloGames = `SELECT id FROM games WHERE player_0 = @key AND contest = 'solo' LIMIT ${GAMES_AT_A_TIME}`;
  const purgePlayer = stages(db, [
    ['rounds', `game IN (${soloGames})`],
    ['boards', `game IN (${soloGames})`],
    ['games', `id IN (${soloGames})`],
    ['duel_results', 'player = @key'],
    ['pending_purges', 'player = @key'],
  ]);
  const players = 'SELECT id FROM players WHERE server = @key';
  const games = `SELECT games.id FROM players CROSS JOIN games ON player_0 = players.id
    WHERE players.server = @key LIMIT ${GAMES_AT_A_TIME}`;
  const ofPlayers = [...OWN_TABLES, 'duel_results', 'rating_steps', 'entrants', 'pending_purges'];
  const ofServer = [
    'tournaments',
    'rulings',
    'players',
    'rule_sets',
    'preferences',
    'marks',
    'pending_replays',
    'departures',
  ];
  const purgeServer = stages(db, [
    ['rounds', `game IN (${games})`],
    ['boards', `game IN (${games})`],
    ['games', `id IN (${games})`],
    ...ofPlayers.map((table) => [table, `player IN (${players})`] as const),
    ...ofServer.map((table) => [table, 'server = @key'] as const),
  ]);

  return {
    erase(player) {
      for (const statement of erase) statement.run(player);
    },
    purgeStep(departedBefore) {
      const player = nextPlayer.get();
      if (player !== undefined) return purgePlayer(player);
      const server = nextServer.get(departedBefore);
      if (server !== undefined) commit.run(server);
      return server !== undefined && purgeServer(server);
    },
    hasPurges: (departedBefore) => (nextPlayer.get() ?? nextServer.get(departedBefore)) !== undefined,
  };
}

/** Each call deletes a bounded number of rows, from the first table that has any. Referring tables come first. */
function stages(
  db: Connection,
  tables: readonly (readonly [table: string, where: string])[],
): (key: string | number) => boolean {
  const statements = tables.map(([table, where]) =>
    db.prepare(`DELETE FROM ${table} WHERE ${where} LIMIT ${ROWS_PER_STEP}`),
  );
  return (key) => statements.some((statement) => statement.run({ key }).changes > 0);
}
