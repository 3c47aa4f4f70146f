import type { Connection } from './database.ts';

/** Ids further ahead than this were given out by a wrong clock, and are not counted on from. */
const LEAD_MS = 60_000;

/** Ids follow the clock, so that a button posted before a restore never names another record. */
export function clockIds(db: Connection, table: string): (now: number) => number {
  const latest = db.prepare<[number], number | null>(`SELECT max(id) FROM ${table} WHERE id < ?`).pluck();
  const isTaken = db.prepare(`SELECT 1 FROM ${table} WHERE id = ?`);
  return (now) => {
    let id = Math.max(now, (latest.get(now + LEAD_MS) ?? 0) + 1);
    while (isTaken.get(id)) id++;
    return id;
  };
}
