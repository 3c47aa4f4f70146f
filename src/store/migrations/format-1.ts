export const FORMAT_1 = `
  -- One person in one server. The server '' holds play in DMs and with a user install.
  CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    server TEXT NOT NULL,
    user_id TEXT NOT NULL,
    name TEXT NOT NULL,
    is_erased INTEGER NOT NULL DEFAULT 0,
    UNIQUE (user_id, server)
  ) STRICT;
  CREATE INDEX players_of_server ON players (server);

  -- Columns ending in _0 and _1 belong to the two seats. The computer sits in seat 1.
  CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    contest TEXT NOT NULL,
    player_0 INTEGER NOT NULL REFERENCES players,
    player_1 INTEGER REFERENCES players,
    rules TEXT NOT NULL,
    format TEXT NOT NULL,
    length INTEGER,
    seconds INTEGER,
    is_private INTEGER NOT NULL,
    computer TEXT,
    stakes TEXT,
    tournament INTEGER,
    created_at INTEGER NOT NULL,
    accepted_at INTEGER,
    wins_0 INTEGER NOT NULL DEFAULT 0,
    wins_1 INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    used_up INTEGER NOT NULL DEFAULT 0,
    draws_in_a_row INTEGER NOT NULL DEFAULT 0,
    locked_0 TEXT,
    locked_1 TEXT,
    nonce TEXT,
    due_at INTEGER,
    ending TEXT,
    winner INTEGER,
    ended_at INTEGER,
    rated_order INTEGER,
    is_voided INTEGER NOT NULL DEFAULT 0,
    rematch_asker INTEGER,
    rematch_id INTEGER,
    revision INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX games_by_deadline ON games (due_at) WHERE due_at IS NOT NULL;
  CREATE INDEX games_of_player_0 ON games (player_0, ended_at);
  CREATE INDEX games_of_player_1 ON games (player_1, ended_at) WHERE player_1 IS NOT NULL;
  CREATE UNIQUE INDEX open_reader_games ON games (player_0) WHERE computer = 'reader' AND ending IS NULL;
  CREATE INDEX unaccepted_challenges ON games (player_0, created_at) WHERE accepted_at IS NULL;
  CREATE INDEX rated_pairs ON games (player_0, player_1, accepted_at) WHERE stakes = 'rated';
  CREATE INDEX rated_games ON games (server, rated_order) WHERE rated_order IS NOT NULL;

  -- Each player's ended duels that had a round and are not voided, newest last.
  CREATE TABLE duel_results (
    player INTEGER NOT NULL REFERENCES players,
    ended_at INTEGER NOT NULL,
    game INTEGER NOT NULL,
    outcome TEXT,
    PRIMARY KEY (player, ended_at, game)
  ) STRICT, WITHOUT ROWID;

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

  -- A player's rating after each rated game, so that a replay can start at any of them.
  CREATE TABLE rating_steps (
    player INTEGER NOT NULL REFERENCES players,
    period TEXT NOT NULL,
    rated_order INTEGER NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    matches INTEGER NOT NULL,
    opponents TEXT NOT NULL,
    is_provisional INTEGER NOT NULL,
    change INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    PRIMARY KEY (player, period, rated_order)
  ) STRICT, WITHOUT ROWID;

  -- Each player's latest step, in the board's order: the provisional after the rest.
  -- Were standing a generated column, counting places would read each row as well as the index.
  CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players,
    period TEXT NOT NULL,
    server TEXT NOT NULL,
    rating INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    is_provisional INTEGER NOT NULL,
    played_at INTEGER NOT NULL,
    is_idle INTEGER NOT NULL,
    standing INTEGER NOT NULL,
    PRIMARY KEY (player, period)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX ratings_by_standing ON ratings (server, period, is_idle, standing DESC);
  CREATE INDEX ratings_by_activity ON ratings (played_at) WHERE period = 'all' AND is_idle = 0;

  CREATE TABLE reader_memories (
    player INTEGER NOT NULL REFERENCES players,
    rules TEXT NOT NULL,
    last_game INTEGER NOT NULL,
    memory BLOB NOT NULL,
    UNIQUE (player, rules)
  ) STRICT;

  -- Rounds against the reader since the player last erased its memory.
  CREATE TABLE reader_standings (
    player INTEGER NOT NULL REFERENCES players,
    period TEXT NOT NULL,
    server TEXT NOT NULL,
    won INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (player, period)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX reader_standings_by_score ON reader_standings (server, period, score DESC);

  -- play is the bracket or the last-standing rounds, as JSON that names people by player id.
  CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    message TEXT,
    locale TEXT NOT NULL,
    host INTEGER NOT NULL REFERENCES players,
    title TEXT,
    format TEXT NOT NULL,
    rules TEXT NOT NULL,
    best_of INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    play TEXT,
    due_at INTEGER,
    ending TEXT,
    recall_at INTEGER,
    champion INTEGER REFERENCES players,
    is_title INTEGER NOT NULL DEFAULT 0,
    is_settled INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX unsettled_tournaments ON tournaments (server) WHERE is_settled = 0;
  CREATE INDEX tournaments_of_champion ON tournaments (champion);
  CREATE INDEX tournaments_of_host ON tournaments (host);

  CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    player INTEGER NOT NULL REFERENCES players,
    has_thrown INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament, player)
  ) STRICT;
  CREATE INDEX entries_of_player ON entrants (player);

  -- Work that a voided game or a deletion has left, done in small steps between clicks.
  CREATE TABLE pending_replays (server TEXT PRIMARY KEY, from_order INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE pending_recounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL UNIQUE REFERENCES players
  ) STRICT;

  CREATE TABLE pending_purges (player INTEGER PRIMARY KEY REFERENCES players) STRICT;

  -- A departure is final once its deletion has begun: half a server's data would be worse than none.
  CREATE TABLE departures (
    server TEXT PRIMARY KEY,
    at INTEGER NOT NULL,
    is_final INTEGER NOT NULL DEFAULT 0
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX departures_by_time ON departures (at);

  -- Bars, opt-outs and pair caps, under a keyed hash of the person's id.
  CREATE TABLE marks (hash BLOB NOT NULL, server TEXT NOT NULL, expires_at INTEGER) STRICT;
  CREATE INDEX marks_by_hash ON marks (hash, server);

  CREATE TABLE rulings (
    id INTEGER PRIMARY KEY,
    server TEXT NOT NULL,
    at INTEGER NOT NULL,
    referee INTEGER NOT NULL REFERENCES players,
    action TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    other INTEGER REFERENCES players,
    game INTEGER,
    count INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX rulings_of_server ON rulings (server);
  CREATE INDEX rulings_by_referee ON rulings (referee);
  CREATE INDEX rulings_on_player ON rulings (player);
  CREATE INDEX rulings_on_other ON rulings (other);

  -- A server's own rule sets. Games refer to them, so one that is replaced or deleted is only retired.
  CREATE TABLE rule_sets (
    id TEXT NOT NULL UNIQUE,
    server TEXT NOT NULL,
    definition TEXT NOT NULL,
    is_retired INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX rule_sets_of_server ON rule_sets (server, is_retired);

  CREATE TABLE rule_drafts (player INTEGER PRIMARY KEY REFERENCES players, title TEXT NOT NULL, text TEXT NOT NULL) STRICT;

  -- Null is the default.
  CREATE TABLE preferences (
    server TEXT PRIMARY KEY,
    rules TEXT,
    seconds INTEGER,
    is_solo_private INTEGER,
    language TEXT
  ) STRICT, WITHOUT ROWID;

  -- What the installation remembers about itself.
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
  INSERT INTO facts VALUES ('hash-key', hex(randomblob(32)));
  `;
