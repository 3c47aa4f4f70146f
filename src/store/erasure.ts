import type { Connection } from './connection.ts';
import { PERSONAL_TABLES } from './tables/personal-text.ts';

/** A step deletes about this many rows. A statement that finds none counts as one. */
const ROWS_PER_STEP = 1000;
const PARENTS_AT_A_TIME = 200;

/** A player has few rows in each of these, and each may put them on a leaderboard. */
const SHORT_TABLES = [
  'standings',
  'ratings',
  'reader_memories',
  'reader_purses',
  'reader_standings',
  'dailies',
  'daily_months',
  'podium_places',
  'role_holders',
  'pending_recounts',
];

type Stage = readonly [table: string, where: string];
/** Deletes at most `allowance` rows, and gives what is left of that. Above 0, nothing is left to delete. */
type Purge = (key: string | number, allowance: number) => number;

const ofPlayer = (...tables: string[]): Stage[] => tables.map((table) => [table, 'player = @key']);
const ofServer = (...tables: string[]): Stage[] => tables.map((table) => [table, 'server = @key']);
const ofSubject = (kind: string): Stage[] =>
  ['messages', 'outdated', 'deadlines'].map((table) => [
    table,
    `subject = '${kind}:' || cast(@key AS INTEGER)`,
  ]);

/** The one file that deletes from other files' tables. */
export function erasureStore(db: Connection) {
  const erase = [
    'UPDATE players SET is_erased = 1, is_barred = 0, has_left = 0, checked_at = 0 WHERE id = @player',
    'INSERT OR IGNORE INTO pending_purges VALUES (@player)',
    ...SHORT_TABLES.map((table) => `DELETE FROM ${table} WHERE player = @player`),
    // Of their titles, only the newest tournament's can still be drawn before the purge.
    ...PERSONAL_TABLES.flatMap((table) => [
      `DELETE FROM ${table} WHERE player = @player AND kind IN ('user-id', 'name', 'username', 'draft')`,
      `DELETE FROM ${table} WHERE player = @player AND kind = 'title' ORDER BY item DESC LIMIT 1`,
    ]),
  ].map((sql) => db.run(sql));
  const finish = db.run('DELETE FROM pending_purges WHERE player = ?');
  const anyPlayer = db.value<[string | number], number>('SELECT id FROM players WHERE server = ?');
  const dropIfUnused = db.run(`
    DELETE FROM players WHERE id = @player AND NOT EXISTS (
      SELECT 1 FROM games WHERE player_0 = @player UNION ALL SELECT 1 FROM games WHERE player_1 = @player UNION ALL
      SELECT 1 FROM tournaments WHERE host = @player UNION ALL SELECT 1 FROM entrants WHERE player = @player UNION ALL
      SELECT 1 FROM settlers WHERE player = @player UNION ALL
      SELECT 1 FROM rulings WHERE referee = @player OR player = @player OR other = @player)`);

  const games = (where: string): Purge =>
    family(db, 'games', where, [
      ...['rounds', 'dailies', 'shared_games'].map((table): Stage => [table, 'game = @key']),
      ...ofSubject('game'),
    ]);
  const tournaments = (where: string): Purge =>
    family(db, 'tournaments', where, [['entrants', 'tournament = @key'], ...ofSubject('tournament')]);
  const settles = (where: string): Purge =>
    family(db, 'settles', where, [
      ['settlers', 'settle = @key'],
      ...PERSONAL_TABLES.map(
        (table): Stage => [
          table,
          "player = (SELECT starter FROM settles WHERE id = @key) AND kind = 'purpose' AND item = @key",
        ],
      ),
      ...ofSubject('settle'),
    ]);
  const purgeSettles = settles('ended_at <= @key');
  const ownRows = ofPlayer(...PERSONAL_TABLES, 'tallies', 'throw_counts', 'duel_results');
  const purgePlayer = inOrder(games("player_0 = @key AND contest = 'solo'"), stages(db, ownRows));
  const purgeMember = inOrder(
    games('player_0 = @key'),
    games('player_1 = @key'),
    tournaments('host = @key'),
    tournaments('champion = @key'),
    settles('id IN (SELECT settle FROM settlers WHERE player = @key)'),
    stages(db, [
      ...ownRows,
      ...ofPlayer(...SHORT_TABLES, 'rating_steps', 'entrants', 'pending_purges'),
      ['players', 'id = @key'],
    ]),
  );
  const purgeMembers: Purge = (server, allowance) => {
    let left = allowance;
    for (let player = anyPlayer(server); player && left > 0; player = anyPlayer(server))
      left = purgeMember(player, left);
    return left;
  };
  const purgeServer = inOrder(
    stages(db, ofServer('pending_voids', 'pending_replays', 'rulings')),
    purgeMembers,
    family(db, 'seasons', 'server = @key', ofSubject('season')),
    stages(db, ofServer('rule_sets', 'preferences', 'hashed_flags', 'role_checks', 'notices')),
  );

  return {
    /** Leaves a nameless player in their opponents' duels, and queues the rest of their rows for deletion. */
    erase(player: number): void {
      for (const change of erase) change({ player });
    },
    /** The erased players who still have rows to delete. */
    pending: db.rows<[], { player: number; server: string }>(
      'SELECT player, server FROM pending_purges CROSS JOIN players ON id = player',
    ),
    /** Deletes some of those rows. False when none is left. */
    purgePlayer(player: number): boolean {
      if (purgePlayer(player, ROWS_PER_STEP) <= 0) return true;
      finish(player);
      dropIfUnused({ player });
      return false;
    },
    /** Deletes some of the settles that had ended by then. False when none is left. */
    purgeSettles: (endedBy: number): boolean => purgeSettles(endedBy, ROWS_PER_STEP) <= 0,
    /** Deletes some of a server's rows. False when none is left. */
    purgeServer: (server: string): boolean => purgeServer(server, ROWS_PER_STEP) <= 0,
  };
}

function inOrder(...purges: Purge[]): Purge {
  return (key, allowance) => purges.reduce((left, purge) => (left > 0 ? purge(key, left) : left), allowance);
}

/** Referring tables come first. */
function stages(db: Connection, tables: readonly Stage[]): Purge {
  return inOrder(
    ...tables.map(([table, where]): Purge => {
      const drop = db.changes(`DELETE FROM ${table} WHERE ${where} LIMIT +@allowance`);
      return (key, allowance) => allowance - Math.max(drop({ key, allowance }), 1);
    }),
  );
}

/** Rows of a table, each after the rows that refer to it. */
function family(db: Connection, table: string, where: string, referring: readonly Stage[]): Purge {
  const some = db.values<[object], number>(
    `SELECT id FROM ${table} WHERE ${where} LIMIT ${PARENTS_AT_A_TIME}`,
  );
  const purgeOne = stages(db, [...referring, [table, 'id = @key']]);
  return (key, allowance) => {
    let left = allowance;
    for (let ids = some({ key }); ids.length > 0 && left > 0; ids = some({ key }))
      for (const id of ids) left = purgeOne(id, left);
    return left;
  };
}
