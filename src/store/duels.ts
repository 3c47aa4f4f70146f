import type { Duel } from '../match/game.ts';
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

// As in the indexes that they select.
const RATED = `rated_status = 'rated' AND accepted_at IS NOT NULL AND NOT is_voided
  AND (ending IS NULL OR rated_order IS NOT NULL)`;
const VOIDABLE = `player_1 IS NOT NULL AND accepted_at IS NOT NULL AND NOT is_voided
  AND (ending IS NULL OR wins_0 + wins_1 + draws > 0)`;

export function duelStore(db: Connection) {
  const pingedInVain = db
    .prepare<[number, number], number>(`
      SELECT player_1 FROM games INDEXED BY unaccepted_challenges
      WHERE player_0 = ? AND accepted_at IS NULL AND created_at > ? AND player_1 IS NOT NULL`)
    .pluck();
  const countRated = (when: string): string => `(
    SELECT count(*) FROM games INDEXED BY rated_pairs
    WHERE player_0 IN (@one, @other) AND player_1 IN (@one, @other) AND ended_at ${when} AND ${RATED})`;
  const ratedBetween = db.prepare<[object], { ended: number; running: number }>(
    `SELECT ${countRated('BETWEEN @since + 1 AND @until')} AS ended, ${countRated('IS NULL')} AS running`,
  );
  const openRated = db
    .prepare<[object], number>(
      SEATS.map(
        (seat) =>
          `SELECT id FROM games WHERE player_${seat} = @player AND ended_at IS NULL AND rated_status = 'rated'`,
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
  const ratedOrder = db
    .prepare<[number], number | null>('SELECT rated_order FROM games WHERE id = ?')
    .pluck();
  const dropResults = db.prepare(
    'DELETE FROM duel_results WHERE player IN (?, ?) AND ended_at = ? AND game = ?',
  );

  return {
    /** Whom the player's challenges since then have pinged without being accepted. */
    pingedInVain: (player: number, since: number): number[] => pingedInVain.all(player, since),
    /** A pair's rated results in that time, and their running duels that may yet be rated. */
    ratedBetween: (
      [one, other]: BySeat<number>,
      since: number,
      until: number,
    ): { ended: number; running: number } =>
      ratedBetween.get({ one, other, since, until }) ?? { ended: 0, running: 0 },
    /** The player's challenges and running duels that are rated. */
    openRated: (player: number): number[] => openRated.all({ player }),
    addResult: (player: number, { endedAt, game, outcome }: DuelResult): void =>
      void addResult.run(player, endedAt, game, outcome),
    /** Newest first. */
    results: (player: number, offset: number, limit: number): DuelResult[] =>
      results.all(player, limit, offset),
    /** Those that are running, or had a round, and are not voided yet. Running ones come first. */
    voidable: ({ players: [one, other], since, until }: DuelSpan, limit: number): number[] =>
      voidable.all({ one, other, since, until, limit }),
    /** The duel's place in its server's sequence of rated games, if it has one. */
    ratedOrder: (game: number): number | null => ratedOrder.get(game) ?? null,
    dropResults: ({ id, player, opponent, endedAt }: Duel): void =>
      void dropResults.run(player.id, opponent?.id, endedAt, id),
  };
}
