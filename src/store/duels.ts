import type { Duel, Stakes } from '../match/game.ts';
import { type BySeat, SEATS } from '../match/match.ts';
import type { Outcome } from '../match/outcome.ts';
import type { Connection } from './database.ts';

export interface DuelResult {
  readonly game: number;
  readonly endedAt: number;
  /** Null if it was not decided by play. */
  readonly outcome: Outcome | null;
}

/** The duels in which one player challenged another, accepted by `until` and running or ended after `since`. */
export interface DuelSpan {
  readonly players: BySeat<number>;
  readonly since: number;
  readonly until: number;
}

export interface DuelStore {
  accept(duel: Duel, now: number): void;
  setStakes(game: number, stakes: Stakes): void;
  /** Takes a match out of its knockout, to go on as an ordinary duel. */
  detach(game: number): void;
  /** Whom the player's challenges since then have pinged without being accepted. */
  pingedInVain(player: number, since: number): number[];
  /** A pair's rated results since then, and their running duels that may yet be rated. */
  ratedBetween(pair: BySeat<number>, since: number): { ended: number; running: number };
  /** The player's challenges and running duels that are rated. */
  openRated(player: number): number[];
  addResult(player: number, result: DuelResult): void;
  /** Newest first. */
  results(player: number, offset: number, limit: number): DuelResult[];
  /** Those that are running, or had a round, and are not voided yet. Running ones come first. */
  voidable(span: DuelSpan, limit: number): number[];
  /** Returns the duel's place in its server's sequence of rated games, if it has one. */
  void(duel: Duel): number | null;
}

// As in the indexes that they select.
const RATED = `stakes = 'rated' AND accepted_at IS NOT NULL AND NOT is_voided
  AND (ending IS NULL OR rated_order IS NOT NULL)`;
const VOIDABLE = `player_1 IS NOT NULL AND accepted_at IS NOT NULL AND NOT is_voided
  AND (ending IS NULL OR wins_0 + wins_1 + draws > 0)`;

export function duelStore(db: Connection): DuelStore {
  const accept = db.prepare('UPDATE games SET player_1 = ?, stakes = ?, accepted_at = ? WHERE id = ?');
  const setStakes = db.prepare('UPDATE games SET stakes = ?, revision = revision + 1 WHERE id = ?');
  const detach = db.prepare(
    "UPDATE games SET contest = 'duel', tournament = NULL, revision = revision + 1 WHERE id = ?",
  );
  const pingedInVain = db
    .prepare<[number, number], number>(`
      SELECT player_1 FROM games INDEXED BY unaccepted_challenges
      WHERE player_0 = ? AND accepted_at IS NULL AND created_at > ? AND player_1 IS NOT NULL`)
    .pluck();
  const countRated = (when: string): string => `(
    SELECT count(*) FROM games INDEXED BY rated_pairs
    WHERE player_0 IN (@one, @other) AND player_1 IN (@one, @other) AND ended_at ${when} AND ${RATED})`;
  const ratedBetween = db.prepare<[object], { ended: number; running: number }>(
    `SELECT ${countRated('> @since')} AS ended, ${countRated('IS NULL')} AS running`,
  );
  const openRated = db
    .prepare<[object], number>(
      SEATS.map(
        (seat) =>
          `SELECT id FROM games WHERE player_${seat} = @player AND ended_at IS NULL AND stakes = 'rated'`,
      ).join(' UNION ALL '),
    )
    .pluck();
  const addResult = db.prepare('INSERT INTO duel_results VALUES (?, ?, ?, ?)');
  const results = db.prepare<[number, number, number], DuelResult>(`
    SELECT game, ended_at AS endedAt, outcome FROM duel_results WHERE player = ?
    ORDER BY ended_at DESC, game DESC LIMIT +? OFFSET ?`);
  const inSpan = (when: string): string => `
    SELECT id FROM games INDEXED BY voidable_duels
    WHERE player_0 = @one AND player_1 = @other AND ended_at ${when} AND accepted_at <= @until AND ${VOIDABLE}`;
  const voidable = db
    .prepare<[object], number>(`${inSpan('IS NULL')} UNION ALL ${inSpan('>= @since')} LIMIT +@limit`)
    .pluck();
  const markVoided = db
    .prepare<[number], number | null>(
      'UPDATE games SET is_voided = 1, revision = revision + 1 WHERE id = ? RETURNING rated_order',
    )
    .pluck();
  const dropResults = db.prepare(
    'DELETE FROM duel_results WHERE player IN (?, ?) AND ended_at = ? AND game = ?',
  );

  return {
    accept: (duel, now) => void accept.run(duel.opponent?.id, duel.stakes, now, duel.id),
    setStakes: (game, stakes) => void setStakes.run(stakes, game),
    detach: (game) => void detach.run(game),
    pingedInVain: (player, since) => pingedInVain.all(player, since),
    ratedBetween: ([one, other], since) =>
      ratedBetween.get({ one, other, since }) ?? { ended: 0, running: 0 },
    openRated: (player) => openRated.all({ player }),
    addResult: (player, { endedAt, game, outcome }) => void addResult.run(player, endedAt, game, outcome),
    results: (player, offset, limit) => results.all(player, limit, offset),
    voidable: ({ players: [one, other], since, until }, limit) =>
      voidable.all({ one, other, since, until, limit }),
    void({ id, player, opponent, endedAt }) {
      dropResults.run(player.id, opponent?.id, endedAt, id);
      return markVoided.get(id) ?? null;
    },
  };
}
