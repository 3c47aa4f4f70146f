import { type Writing, write } from '../../src/app/app.ts';
import { advance } from '../../src/app/games/advance.ts';
import { createDuel } from '../../src/app/games/new-duel.ts';
import { secureRandom } from '../../src/app/process/secure-random.ts';
import type { Player } from '../../src/match/game.ts';
import { newMatch } from '../../src/match/match.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import type { Person, Server, StandIn } from '../../src/sandbox/index.ts';
import { ALL_TIME, monthOf } from '../../src/stats/period.ts';
import { openDatabase } from '../../src/store/file/database.ts';
import { playerStore } from '../../src/store/tables/players.ts';
import { startQuickStandIn } from './bot-process.ts';
import { at } from './crowd.ts';
import { flatOut } from './load.ts';
import { offlineApp } from './offline-app.ts';

/** Players, each of whom has played 100 rounds against the computer and one rated duel. */
export const SIZES = { small: 100, large: 100_000 } as const;

const RUNS = 10;
const ROUNDS_PER_RUN = 10;
const DRAWN = 20;
const DUELS_AT_ONCE = 200;

export interface History {
  readonly discord: StandIn;
  readonly server: Server;
  /** The first leads the wins and rating boards, and the last is at the foot of both. */
  readonly people: readonly Person[];
}

/** Fills a new database with one server's past, such that `throwdown check` passes. */
export async function seedHistory(database: string, size: number): Promise<History> {
  const discord = await startQuickStandIn();
  const server = discord.addServer({ name: 'Old' });
  const people = Array.from({ length: size }, (_, index) =>
    discord.addPerson({ name: `Player ${String(index).padStart(6, '0')}` }),
  );
  seedSoloRuns(database, server.id, people);
  await seedDuels(database, server.id, people);
  return { discord, server, people };
}

/** The challenger wins. */
export function playDuel(app: Writing, server: string, player: Player, opponent: Player): void {
  const match = { ...newMatch('duel', CLASSIC, { kind: 'best-of', count: 1 }), isAccepted: true };
  const game = createDuel(app, { server, channel: '1' }, { player, opponent, match, seconds: null });
  const locked = advance(app, game, { kind: 'throw', seat: 0, round: 1, choice: 'paper' });
  if (typeof locked === 'string') throw new Error(`A seeded duel was refused: ${locked}.`);
  advance(app, locked, { kind: 'throw', seat: 1, round: 1, choice: 'rock' });
}

/** Everyone throws rock throughout: they win for a while, then draw, then lose the rest. */
function seedSoloRuns(database: string, server: string, people: readonly Person[]): void {
  const { db } = openDatabase(database);
  const now = Date.now();
  db.pragma('journal_mode = MEMORY');
  db.pragma('foreign_keys = OFF');
  db.exec('BEGIN');
  const players = playerStore(db);
  // As if a leaderboard had asked Discord about each today, so that showing one takes a single request.
  for (const { id: userId, name, username } of people)
    players.setChecked(now, players.enrol(server, { userId, name, username }).id);
  const upTo = (count: number): string => `json_each('${JSON.stringify([...Array(count).keys()])}')`;
  const inThisRun = (rounds: string): string =>
    `max(0, min(${ROUNDS_PER_RUN}, ${rounds} - run.value * ${ROUNDS_PER_RUN}))`;
  const lost = `${RUNS * ROUNDS_PER_RUN - DRAWN} - won`;
  const periods = `json_each('["${monthOf(now)}", "${ALL_TIME}"]') period`;
  db.exec(`
    CREATE TEMP TABLE records AS
    SELECT id AS player, CASE WHEN id <= 10 THEN 80 - id WHEN id = ${people.length} THEN 10 ELSE 20 + id % 30 END AS won
    FROM players;

    INSERT INTO games (server, channel, contest, player_0, rules, format, is_private, computer, created_at,
      accepted_at, wins_0, draws, wins_1, ending, ended_at)
    SELECT '${server}', '${server}', 'solo', player, '${CLASSIC.id}', 'open', 0, 'random', ${now}, ${now},
      ${inThisRun('won')}, ${inThisRun(`won + ${DRAWN}`)} - ${inThisRun('won')},
      ${ROUNDS_PER_RUN} - ${inThisRun(`won + ${DRAWN}`)}, 'finished', ${now}
    FROM ${upTo(RUNS)} run CROSS JOIN records;

    CREATE TEMP TABLE numbers AS SELECT value + 1 AS number FROM ${upTo(ROUNDS_PER_RUN)};
    INSERT INTO rounds (game, number, throw_0, throw_1, winner, nonce, played_at)
    SELECT id, number, 'rock',
      CASE WHEN number <= wins_0 THEN 'scissors' WHEN number <= wins_0 + draws THEN 'rock' ELSE 'paper' END,
      CASE WHEN number <= wins_0 THEN 0 WHEN number > wins_0 + draws THEN 1 END, '${secureRandom.nonce()}', ${now}
    FROM games CROSS JOIN numbers;

    INSERT INTO tallies SELECT player, period.value, 'rounds:computer', won, ${lost}, ${DRAWN}
    FROM records CROSS JOIN ${periods};
    INSERT INTO standings SELECT player, period.value, '${server}', won, ${lost}, ${DRAWN}, 0, won
    FROM records CROSS JOIN ${periods};
    INSERT INTO throw_counts SELECT player, '${CLASSIC.id}', 'rock', ${RUNS * ROUNDS_PER_RUN} FROM records;
    COMMIT`);
  db.close();
}

/** Ratings are no plain sums, so the duels are played by the real use cases. */
async function seedDuels(database: string, server: string, people: readonly Person[]): Promise<void> {
  const app = offlineApp(database);
  const player = (index: number): Player => {
    const { id: userId, name, username } = at(people, index);
    return app.store.players.enrol(server, { userId, name, username });
  };
  await flatOut(people.length / 2, DUELS_AT_ONCE, (duel) =>
    write(app, (app) => playDuel(app, server, player(2 * duel), player(2 * duel + 1))),
  );
  app.store.close();
}
