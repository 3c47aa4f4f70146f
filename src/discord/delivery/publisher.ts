import { setImmediate as letClicksIn } from 'node:timers/promises';
import type { App } from '../../app/app.ts';
import { LATE, TOURNAMENT_PAUSE } from '../../app/deadlines/clocks.ts';
import { isWorthPosting, noteDeleted, noteLate, noteUndeliverable } from '../../app/messages/delivery.ts';
import { languageFor } from '../../i18n/language.ts';
import type { Subject } from '../../store/subject.ts';
import type { MessagePlace, Role, StoredMessage } from '../../store/tables/messages.ts';
import { StorageFailure } from '../../store/writer.ts';
import type { Courier } from './courier.ts';
import { drawingOf } from './drawing.ts';
import { Lane, type Outcome, type Turn } from './lane.ts';

const LANES_PER_STEP = 100;

/** The one way from a stored change to its messages. It hears of each commit, so nobody asks for a drawing. */
export class Publisher {
  private readonly lanes = new Map<Subject, Map<Role, Lane>>();
  private readonly toStart: Lane[] = [];
  /** Subjects that are drawn, and whose mark in the database has yet to be cleared. */
  private readonly upToDate = new Set<Subject>();
  private isStopped = false;

  constructor(
    private readonly app: App,
    readonly courier: Courier,
  ) {
    app.store.writer.on('commit', () => this.notice());
  }

  /** Goes on with what the last run left undrawn. */
  resume(): void {
    const { outdated } = this.app.store;
    for (const subject of outdated.all()) outdated.unnoticed.set(subject, undefined);
    this.notice();
  }

  stop(): void {
    this.isStopped = true;
    for (const lanes of this.lanes.values()) for (const lane of lanes.values()) lane.endPause();
  }

  /** Draws the subjects' messages even if nothing has changed, and says which of them are there. */
  confirm(subjects: readonly Subject[], done: (drawn: ReadonlySet<Role>) => void = () => {}): void {
    const drawn = new Set<Role>();
    const messages = subjects.flatMap((subject) =>
      this.app.store.messages.roles(subject).map((role) => ({ subject, role })),
    );
    let left = messages.length;
    if (left === 0) done(drawn);
    for (const { subject, role } of messages) {
      this.lane(subject, role).request((isDrawn) => {
        if (isDrawn) drawn.add(role);
        if (--left === 0) done(drawn);
      });
    }
  }

  async clearMarks(): Promise<void> {
    const { store } = this.app;
    if (this.upToDate.size === 0) return;
    await store.write(() => {
      for (const subject of this.upToDate)
        if (!this.lanes.has(subject) && !store.outdated.unnoticed.has(subject)) store.outdated.clear(subject);
      this.upToDate.clear();
    });
  }

  /** Whoever takes a lane has to claim it or request a drawing, or it is never dropped. */
  lane(subject: Subject, role: Role): Lane {
    const { clock, tasks, outages } = this.app;
    const lanes = this.lanes.get(subject) ?? new Map<Role, Lane>();
    const known = lanes.get(role);
    if (known) return known;
    const lane: Lane = new Lane(clock, role === 'main' ? TOURNAMENT_PAUSE : 0, {
      draw: () => this.isStopped || tasks.start(() => lane.run((turn) => this.draw(subject, role, turn))),
      isOffline: () => outages.isTotal,
      onIdle: () => {
        if (lanes.get(role) !== lane || !lanes.delete(role) || lanes.size > 0) return;
        this.lanes.delete(subject);
        this.upToDate.add(subject);
      },
    });
    this.lanes.set(subject, lanes.set(role, lane));
    return lane;
  }

  /** Call it when a drawing that set off at `drawnFrom` has arrived. */
  async noteDrawn(message: MessagePlace, { changedAt }: Turn, drawnFrom: number): Promise<void> {
    const { app } = this;
    const lateBy =
      app.clock.now() - (changedAt ?? Infinity) - (message.role === 'main' ? TOURNAMENT_PAUSE : 0);
    if (lateBy > LATE) await app.store.write(() => noteLate(app, message, lateBy, drawnFrom));
  }

  private notice(): void {
    const { store, tasks } = this.app;
    const isStarting = this.toStart.length > 0;
    for (const [subject, saved] of store.outdated.unnoticed) {
      this.upToDate.add(subject);
      for (const role of store.messages.roles(subject)) this.lane(subject, role);
      for (const lane of this.lanes.get(subject)?.values() ?? []) {
        lane.markChanged(saved);
        this.toStart.push(lane);
      }
    }
    store.outdated.unnoticed.clear();
    if (!isStarting && this.toStart.length > 0) tasks.start(() => this.startLanes());
  }

  /** It waits a moment, so that the click behind a change can carry the drawing instead. */
  private async startLanes(): Promise<void> {
    while (this.toStart.length > 0) {
      await letClicksIn();
      for (const lane of this.toStart.splice(0, LANES_PER_STEP)) lane.proceed();
    }
  }

  private async draw(subject: Subject, role: Role, turn: Turn): Promise<Outcome> {
    const message = this.app.store.messages.find(subject, role);
    try {
      return message ? await this.deliver(message, turn) : 'failed';
    } catch (error) {
      if (error instanceof StorageFailure) return 'retry';
      throw error;
    }
  }

  private async deliver(message: StoredMessage, turn: Turn): Promise<Outcome> {
    const { app } = this;
    const { store } = app;
    const drawnFrom = app.clock.now();
    const drawing = drawingOf(app, message, languageFor(message.locale));
    if (drawing?.mustWait) return 'failed';
    const isWanted = drawing && (message.message !== null || isWorthPosting(app, message));
    const failure = isWanted ? await this.courier.deliver(message, drawing) : null;
    if ((failure === 'outage' || failure === 'rationed') && !turn.isLastTry) return 'retry';
    if (failure === 'message-gone') {
      await store.write(() => noteDeleted(app, message));
      return 'again';
    }
    if (!isWanted || drawing.isLast) await store.write(() => store.messages.remove(message));
    else if (failure)
      await store.write(() =>
        noteUndeliverable(app, message, failure === 'place-gone' ? 'channel-gone' : 'refused'),
      );
    else await this.noteDrawn(message, turn, drawnFrom);
    return isWanted && !failure ? 'drawn' : 'failed';
  }
}
