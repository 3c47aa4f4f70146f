import type { Connection } from './connection.ts';

/** Ids further ahead than this were given out by a wrong clock, and are not counted on from. */
const LEAD_MS = 60_000;

/** Ids follow the clock, so that a button posted before a restore never names another record. */
export function clockIds(db: Connection, table: string): (now: number) => number {
  const latest = db.number<[number]>(`SELECT max(id) FROM ${table} WHERE id < ?`);
  const isTaken = db.exists<[number]>(`SELECT 1 FROM ${table} WHERE id = ?`);
  return (now) => {
    let id = Math.max(now, latest(now + LEAD_MS) + 1);
    while (isTaken(id)) id++;
    return id;
  };
}
