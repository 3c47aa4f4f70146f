import type { Duel } from '../match/game.ts';
import type { BySeat } from '../match/match.ts';
import type { Outcome } from '../match/outcome.ts';
import type { Connection } from './database.ts';

export interface DuelResult {
  readonly game: number;
  readonly endedAt: number;
  /** Null if it was not decided by play. */
  readonly outcome: Outcome | null;
}

export interface Voided {
  readonly count: number;
  /** Where the ratings have to be replayed from, if any of the games was rated. */
  readonly firstRated: number | null;
}

export interface DuelStore {
  accept(duel: Duel, now: number): void;
  /** Whom the player's challenges since then have pinged without being accepted. */
  pingedInVain(player: number, since: number): number[];
  /** Rated duels between two players, running ones included, but not those that ended unplayed or were voided. */
  ratedBetween(pair: BySeat<number>, since: number): number;
  /** The player's ended duels that count towards a pair's cap. */
  ratedOf(player: number, since: number): { opponent: number; at: number }[];
  addResult(player: number, result: DuelResult): void;
  /** Newest first. */
  results(player: number, offset: number, limit: number): DuelResult[];
  /** Voids the pair's duels that ended since then, or only the named one. */
  void(pair: BySeat<number>, since: number, game: number | null): Voided;
}

export function duelStore(db: Connection): DuelStore {
  const accept = db.prepare('UPDATE games SET player_1 = ?, stakes = ?, accepted_at = ? WHERE id = ?');
  const pingedInVain = db
    .prepare<[number, number], number>(`
      SELECT player_1 FROM games INDEXED BY unaccepted_challenges
      WHERE player_0 = ? AND accepted_at IS NULL AND created_at > ? AND player_1 IS NOT NULL`)
    .pluck();
  const ratedFrom = db
    .prepare<[number, number, number], number>(`
      SELECT count(*) FROM games INDEXED BY rated_pairs
      WHERE player_0 = ? AND player_1 = ? AND accepted_at > ? AND stakes = 'rated'
        AND (ending IS NULL OR wins_0 + wins_1 + draws > 0) AND NOT is_voided`)
    .pluck();
  const ratedOf = db.prepare<[number, number], { opponent: number; at: number }>(`
    SELECT iif(player_0 = player, player_1, player_0) AS opponent, accepted_at AS at
    FROM duel_results JOIN games ON id = game WHERE player = ? AND duel_results.ended_at > ? AND stakes = 'rated'`);
  const addResult = db.prepare('INSERT INTO duel_results VALUES (?, ?, ?, ?)');
  const results = db.prepare<[number, number, number], DuelResult>(`
    SELECT game, ended_at AS endedAt, outcome FROM duel_results WHERE player = ?
    ORDER BY ended_at DESC, game DESC LIMIT +? OFFSET ?`);
  const markVoided = db
    .prepare<[object], number | null>(`
      UPDATE games SET is_voided = 1
      WHERE id IN (SELECT game FROM duel_results WHERE player = @one AND ended_at >= @since AND game = coalesce(@game, game))
        AND @other IN (player_0, player_1)
      RETURNING rated_order`)
    .pluck();
  const dropVoided = db.prepare(`
    DELETE FROM duel_results WHERE player IN (@one, @other) AND ended_at >= @since AND game = coalesce(@game, game)
      AND (SELECT is_voided FROM games WHERE id = game)`);

  return {
    accept: (duel, now) => void accept.run(duel.opponent?.id, duel.stakes, now, duel.id),
    pingedInVain: (player, since) => pingedInVain.all(player, since),
    ratedBetween: ([one, other], since) =>
      (ratedFrom.get(one, other, since) ?? 0) + (ratedFrom.get(other, one, since) ?? 0),
    ratedOf: (player, since) => ratedOf.all(player, since),
    addResult: (player, { endedAt, game, outcome }) => void addResult.run(player, endedAt, game, outcome),
    results: (player, offset, limit) => results.all(player, limit, offset),
    void([one, other], since, game) {
      const orders = markVoided.all({ one, other, since, game });
      dropVoided.run({ one, other, since, game });
      const firstRated = orders.reduce(
        (first, order) => (order === null ? first : Math.min(first ?? order, order)),
        null,
      );
      return { count: orders.length, firstRated };
    },
  };
}
