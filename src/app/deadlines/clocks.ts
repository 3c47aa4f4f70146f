import type { Subject } from '../../store/subject.ts';
import type { Deadline } from '../../store/tables/deadlines.ts';
import type { App, Writing } from '../app.ts';
import { MINUTE, SECOND } from '../process/clock.ts';

/** A change that took longer than this to show has cost its players time. */
export const LATE = 3 * SECOND;
/** After an interruption this long, players cannot be expected to be there still. */
export const LONG_OUTAGE = MINUTE;

export type Timing = Pick<Deadline, 'kind' | 'dueAt'> & { readonly wakeAt?: number };

/** Whether missing the deadline can cost somebody a game. */
export const isRound = ({ kind }: Pick<Deadline, 'kind'>): boolean => kind === 'short' || kind === 'turn';

/** Replaces a subject's clock, or with no timing stops it. A round never ends earlier than the one before it. */
export function setClock(
  { store, clock }: Writing,
  subject: Subject,
  server: string,
  timing: Timing | null,
): void {
  if (!timing) {
    store.deadlines.remove(subject);
    return;
  }
  const before = isRound(timing) ? store.deadlines.find(subject) : undefined;
  const dueAt = Math.max(timing.dueAt, before && isRound(before) ? before.dueAt : 0);
  const wakeAt = Math.min(timing.wakeAt ?? dueAt, dueAt);
  store.deadlines.put({ subject, kind: timing.kind, server, startedAt: clock.now(), dueAt, wakeAt });
}

/** The deadline that a subject's messages show, or 0 if it has none. */
export function dueAtOf({ store }: App, subject: Subject): number {
  return store.deadlines.find(subject)?.dueAt ?? 0;
}
