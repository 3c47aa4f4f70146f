import type { Connection } from '../connection.ts';
import type { Subject } from '../subject.ts';
import type { SharedTables } from './shared-tables.ts';

export type DeadlineKind =
  /** A game against the computer is closed. */
  | 'solo'
  /** A daily's day is over. */
  | 'daily'
  | 'challenge'
  /** A wish for a rematch is dropped. */
  | 'rematch'
  /** The short clock of a live duel or a knockout match. */
  | 'throw'
  /** An absent player of a waiting duel is called back. */
  | 'ping'
  /** A player of a waiting duel has used up their hours. */
  | 'waiting'
  | 'lobby'
  /** People are called to a scheduled tournament. */
  | 'reminder'
  /** It starts. */
  | 'start'
  /** A round that a tournament's entrants play on its message. */
  | 'round'
  /** All have thrown in such a round, and the last result has been up for long enough. */
  | 'reveal'
  /** A month's podium is decided. */
  | 'season'
  /** A settle that nobody has joined expires. */
  | 'settle-open'
  /** A round of a settle. */
  | 'settle';

/** The clocks of seconds, on which players are waiting now. */
export const SHORT_KINDS: readonly DeadlineKind[] = ['throw', 'round', 'reveal', 'settle'];
/** Set by the calendar, so no outage moves them. */
const FIXED_KINDS: readonly DeadlineKind[] = ['daily', 'reminder', 'start', 'season'];

/** A subject has at most one. */
export interface Deadline {
  readonly subject: Subject;
  readonly kind: DeadlineKind;
  readonly server: string;
  readonly startedAt: number;
  readonly dueAt: number;
  /** A bit for each message that was slow to show it, and so has had it started again. */
  readonly extensions: number;
  /** The end of the time that players were given to come back. Later clocks keep to it too. */
  readonly notBefore: number;
}

/** Some of the gateway's shards, out of `count`. Play outside servers may depend on any of them. */
export interface ShardSet {
  readonly ids: readonly number[];
  readonly count: number;
}

/** A solo game's day need not start again at every click. */
const SOLO_SLACK_MS = 60_000;

const SELECT = `
  SELECT subject, kind, server, started_at AS startedAt, due_at AS dueAt, extensions,
    not_before AS notBefore
  FROM deadlines`;
const ON_SHARDS = `iif(server = '', @ids != '[]',
  (cast(server AS INTEGER) >> 22) % cast(@count AS INTEGER) IN (SELECT value FROM json_each(@ids)))`;
const isAmong = (kinds: readonly DeadlineKind[]): string => `kind IN (${kinds.map((kind) => `'${kind}'`)})`;
const IS_SHORT = isAmong(SHORT_KINDS);

export function deadlineStore(db: Connection, { outdated }: SharedTables) {
  const due = db.rows<[object], Deadline>(
    `${SELECT} WHERE due_at <= @now AND NOT ${ON_SHARDS} ORDER BY due_at LIMIT +@limit`,
  );
  const short = db.rows<[object], Deadline>(`${SELECT} WHERE ${IS_SHORT} AND ${ON_SHARDS}`);
  const put = db.run(`
    INSERT INTO deadlines VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET kind = excluded.kind,
      started_at = excluded.started_at, due_at = excluded.due_at, extensions = excluded.extensions,
      not_before = excluded.not_before
    WHERE NOT (kind = 'solo' AND excluded.due_at - due_at BETWEEN 0 AND ${SOLO_SLACK_MS})`);
  const shift = 'min(@length, @now - started_at)';
  const shiftAll = db.values<[object], Subject | null>(`
    UPDATE deadlines SET due_at = due_at + ${shift}, started_at = started_at + ${shift}
    WHERE iif(@isLong, NOT ${IS_SHORT}, kind IN ('ping', 'waiting')) AND NOT ${isAmong(FIXED_KINDS)}
      AND ${ON_SHARDS}
    RETURNING iif(@isLong AND kind != 'solo', subject, NULL)`);
  const bound = ({ ids, count }: ShardSet): object => ({ ids: JSON.stringify(ids), count });

  return {
    find: db.row<[Subject], Deadline>(`${SELECT} WHERE subject = ?`),
    /** The most overdue first. */
    due: (now: number, except: ShardSet, limit: number): Deadline[] => due({ now, limit, ...bound(except) }),
    short: (shards: ShardSet): Deadline[] => short(bound(shards)),
    lastStart: db.value<[], number | null>('SELECT max(started_at) FROM deadlines'),
    firstDue: db.value<[], number | null>('SELECT min(due_at) FROM deadlines'),
    put({ subject, kind, server, startedAt, dueAt, extensions, notBefore }: Deadline): void {
      put(subject, kind, server, startedAt, dueAt, extensions, notBefore);
      // A solo board shows no deadline that can change.
      if (kind !== 'solo' && kind !== 'daily') outdated.mark(subject);
    },
    remove: db.run<[Subject]>('DELETE FROM deadlines WHERE subject = ?'),
    setAside: db.run<[until: number, Subject]>('UPDATE deadlines SET due_at = ? WHERE subject = ?'),
    /**
     * Gives the other clocks back the part of an outage that they ran through. After a short one, that is only
     * worth doing for those of waiting duels, and not worth a drawing.
     */
    shift(shards: ShardSet, { length, isLong }: { length: number; isLong: boolean }, now: number): void {
      for (const shown of shiftAll({ length, isLong: Number(isLong), now, ...bound(shards) }))
        if (shown) outdated.mark(shown);
    },
  };
}
