/** Migration n brings a database from `user_version` n - 1 to n. A released one never changes. */
export const MIGRATIONS: readonly string[] = [
  `
  -- One person in one server. The server '' holds play in DMs and with a user install.
  CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    server TEXT NOT NULL,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (user_id, server)
  ) STRICT;

  -- Columns ending in _0 and _1 belong to the two seats. The computer sits in seat 1.
  CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    player_0 INTEGER NOT NULL REFERENCES players,
    rules TEXT NOT NULL,
    format TEXT NOT NULL,
    length INTEGER,
    is_private INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    wins_0 INTEGER NOT NULL DEFAULT 0,
    wins_1 INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    used_up INTEGER NOT NULL DEFAULT 0,
    locked_0 TEXT,
    locked_1 TEXT,
    nonce TEXT,
    due_at INTEGER,
    ending TEXT,
    winner INTEGER,
    ended_at INTEGER,
    rematch_id INTEGER,
    revision INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX games_by_deadline ON games (due_at) WHERE due_at IS NOT NULL;
  CREATE INDEX games_of_player_0 ON games (player_0, ended_at);

  -- The id gives the order of play across games, which streaks depend on.
  CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    throw_0 TEXT,
    throw_1 TEXT,
    winner INTEGER,
    nonce TEXT,
    played_at INTEGER NOT NULL,
    UNIQUE (game, number)
  ) STRICT;

  -- Where an unfinished game is drawn, and the interaction token that can edit it.
  CREATE TABLE boards (
    game INTEGER NOT NULL REFERENCES games,
    slot TEXT NOT NULL,
    message TEXT NOT NULL,
    channel TEXT,
    token TEXT NOT NULL,
    token_at INTEGER NOT NULL,
    locale TEXT NOT NULL,
    PRIMARY KEY (game, slot)
  ) STRICT, WITHOUT ROWID;

  -- The next three tables are sums over rounds and games. A period is 'all' or a month.
  CREATE TABLE tallies (
    player INTEGER NOT NULL REFERENCES players,
    period TEXT NOT NULL,
    kind TEXT NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    PRIMARY KEY (player, period, kind)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE throw_counts (
    player INTEGER NOT NULL REFERENCES players,
    rules TEXT NOT NULL,
    throw TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (player, rules, throw)
  ) STRICT, WITHOUT ROWID;

  -- Only the rounds that count on the wins and streak boards.
  CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players,
    period TEXT NOT NULL,
    server TEXT NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    PRIMARY KEY (player, period)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX standings_by_wins ON standings (server, period, won DESC);
  CREATE INDEX standings_by_streak ON standings (server, period, best_streak DESC);

  -- What the installation remembers about itself.
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
  `,
];
