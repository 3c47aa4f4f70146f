import type { Connection } from '../connection.ts';
import type { Subject } from '../subject.ts';

/** Each kind is taken in a queue of its own, so that a crowd of one holds up no other. */
export const CLOCK_KINDS = [
  /** A round of seconds or minutes, for which people are waiting now. */
  'short',
  /** A round of a day. */
  'turn',
  /** An offer runs out, at a time that its message shows. */
  'offer',
  /** Something that has been left alone is closed. No message shows when. */
  'idle',
  /** A time by the calendar, for which people are waiting. No outage moves it. */
  'appointment',
  /** The same where nobody is waiting. */
  'calendar',
] as const;
export type ClockKind = (typeof CLOCK_KINDS)[number];

/** A subject has at most one. */
export interface Deadline {
  readonly subject: Subject;
  readonly kind: ClockKind;
  readonly server: string;
  readonly startedAt: number;
  readonly dueAt: number;
  /** When the subject next needs attention: at its deadline, or earlier, as for a ping. */
  readonly wakeAt: number;
}

/** Some of the gateway's shards, out of `count`. Play outside servers may depend on any of them. */
export interface ShardSet {
  readonly ids: readonly number[];
  readonly count: number;
}

/** `length` is given back as of `now`, and no turn is to end before `turnsUntil`. */
export type LostTime = Readonly<Record<'length' | 'now' | 'turnsUntil', number>>;

type Step = Record<'after' | 'last', string>;
type Shifted = Pick<Deadline, 'subject' | 'kind'>;

/** An idle clock need not start again at every click. */
const IDLE_SLACK_MS = 60_000;
const ROWS_PER_STEP = 1000;

const SELECT =
  'SELECT subject, kind, server, started_at AS startedAt, due_at AS dueAt, wake_at AS wakeAt FROM deadlines';
const ON_SHARDS = `iif(server = '', @ids != '[]',
  (cast(server AS INTEGER) >> 22) % cast(@count AS INTEGER) IN (SELECT value FROM json_each(@ids)))`;

export function deadlineStore(db: Connection) {
  const due = db.rows<[object], Deadline>(
    `${SELECT} WHERE kind = @kind AND wake_at <= @now AND NOT ${ON_SHARDS} ORDER BY wake_at LIMIT +@limit`,
  );
  const short = db.rows<[object], Deadline>(`${SELECT} WHERE kind = 'short' AND ${ON_SHARDS}`);
  const put = db.run(`
    INSERT INTO deadlines VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET kind = excluded.kind,
      started_at = excluded.started_at, due_at = excluded.due_at, wake_at = excluded.wake_at
    WHERE NOT (kind = 'idle' AND excluded.due_at - due_at BETWEEN 0 AND ${IDLE_SLACK_MS})`);
  const lost = 'min(@length, @now - started_at)';
  const later = `max(due_at + ${lost}, iif(kind = 'turn', @turnsUntil, 0))`;
  const shift = db.rows<[object], Shifted>(`
    UPDATE deadlines SET started_at = started_at + ${lost}, due_at = ${later}, wake_at = iif(wake_at < due_at, wake_at, ${later})
    WHERE subject > @after AND subject <= @last AND +kind IN ('turn', 'offer', 'idle') AND ${later} > due_at
      AND ${ON_SHARDS}
    RETURNING subject, kind`);
  const lastOfStep = db.value<[after: string], Subject | null>(
    `SELECT max(subject) FROM (SELECT subject FROM deadlines WHERE subject > ? ORDER BY subject LIMIT ${ROWS_PER_STEP})`,
  );
  const bound = ({ ids, count }: ShardSet): object => ({ ids: JSON.stringify(ids), count });

  return {
    find: db.row<[Subject], Deadline>(`${SELECT} WHERE subject = ?`),
    /** Those that need attention, the most overdue first. */
    due: (kind: ClockKind, now: number, except: ShardSet, limit: number): Deadline[] =>
      due({ kind, now, limit, ...bound(except) }),
    short: (shards: ShardSet): Deadline[] => short(bound(shards)),
    /** Not for a running bot. */
    all: db.rows<[], Deadline>(SELECT),
    lastStart: db.value<[], number | null>('SELECT max(started_at) FROM deadlines'),
    firstWake: db.value<[], number | null>('SELECT min(wake_at) FROM deadlines'),
    put: ({ subject, kind, server, startedAt, dueAt, wakeAt }: Deadline): void =>
      put(subject, kind, server, startedAt, dueAt, wakeAt),
    setWake: db.run<[at: number, Subject]>('UPDATE deadlines SET wake_at = min(?, due_at) WHERE subject = ?'),
    setAside: db.run<[{ subject: Subject; until: number }]>(
      'UPDATE deadlines SET wake_at = @until, due_at = max(due_at, @until) WHERE subject = @subject',
    ),
    remove: db.run<[Subject]>('DELETE FROM deadlines WHERE subject = ?'),
    /** Divides the deadlines into ranges that are quick to write. Each is looked up when it is asked for. */
    *steps(): Generator<Step> {
      for (let after = '', last = lastOfStep(after); last; after = last, last = lastOfStep(after))
        yield { after, last };
    },
    /** Gives the long clocks of one step the part of an outage that they ran through, and says which those were. */
    shift: (shards: ShardSet, lostTime: LostTime, step: Step): Shifted[] =>
      shift({ ...lostTime, ...step, ...bound(shards) }),
  };
}
