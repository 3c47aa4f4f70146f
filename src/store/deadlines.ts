import type { Connection } from './database.ts';

/** The full length of each kind of clock, in milliseconds. A duel in play has its own. */
export interface Patience {
  /** Null leaves the solo games' clocks as they are. */
  readonly solo: number | null;
  readonly offer: number;
}

export function deadlineStore(db: Connection) {
  const due = db
    .prepare<[number, number], number>('SELECT id FROM games WHERE due_at <= ? ORDER BY due_at LIMIT +?')
    .pluck();
  const postpone = db.prepare('UPDATE games SET due_at = ? WHERE id = ? AND due_at IS NOT NULL');
  const restartSolo = db.prepare("UPDATE games SET due_at = ? WHERE due_at IS NOT NULL AND contest = 'solo'");
  const restartDuels = db
    .prepare<[object], number>(`
      UPDATE games SET revision = revision + 1,
        due_at = @now + iif(accepted_at IS NULL OR ending IS NOT NULL, @offer, seconds * 1000)
      WHERE due_at IS NOT NULL AND contest != 'solo'
      RETURNING id`)
    .pluck();

  return {
    due: (now: number, limit: number): number[] => due.all(now, limit),
    postpone: (game: number, until: number): void => void postpone.run(until, game),
    /** Returns the duels whose clocks were restarted. */
    restartAll(now: number, { solo, offer }: Patience): number[] {
      if (solo !== null) restartSolo.run(now + solo);
      return restartDuels.all({ now, offer });
    },
  };
}
