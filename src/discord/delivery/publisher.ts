import { setImmediate as letClicksIn } from 'node:timers/promises';
import type { App } from '../../app/app.ts';
import { write } from '../../app/app.ts';
import { LATE } from '../../app/deadlines/clocks.ts';
import type { Check } from '../../app/deadlines/expiry.ts';
import { isWorthPosting, noteDeleted, noteLateEdit, noteLost } from '../../app/messages.ts';
import { languageFor } from '../../i18n/language.ts';
import type { Subject } from '../../store/subject.ts';
import { isLeftover, type MessagePlace, type Slot, type StoredMessage } from '../../store/tables/messages.ts';
import { StorageFailure } from '../../store/writer.ts';
import { drawingOf, restOf } from '../views/drawings.ts';
import type { Courier } from './courier.ts';
import { Lane, type Outcome, type Turn } from './lane.ts';

/** A board in a full arena takes a millisecond to draw. */
const LANES_PER_STEP = 20;

/** The one way from a stored change to its messages. It hears of each commit, so nobody asks for a drawing. */
export class Publisher {
  private readonly lanes = new Map<Subject, Map<Slot, Lane>>();
  private readonly toStart: Lane[] = [];
  /** Subjects that are drawn, and whose mark in the database has yet to be cleared. */
  private readonly upToDate = new Set<Subject>();
  private isStopped = false;

  constructor(
    private readonly app: App,
    private readonly courier: Courier,
  ) {
    app.store.writer.on('commit', () => this.notice(app.store.outdated.takeUnnoticed()));
  }

  /** Goes on with what the last run left undrawn. */
  resume(): void {
    const { outdated } = this.app.store;
    this.notice(outdated.all().map((subject) => [subject, undefined]));
  }

  stop(): void {
    this.isStopped = true;
    for (const lanes of this.lanes.values()) for (const lane of lanes.values()) lane.endPause();
  }

  /** Draws the subjects' messages even if nothing has changed, and says whether the board of the first is there. */
  check(subjects: readonly Subject[], done: (check: Check) => void = () => {}): void {
    const messages = subjects.flatMap((subject) =>
      this.app.store.messages.slots(subject).map((slot) => ({ subject, slot })),
    );
    let [left, isDrawn, isFailing] = [messages.length, false, false];
    if (left === 0) done('missing');
    for (const { subject, slot } of messages) {
      this.lane(subject, slot).request((outcome) => {
        isDrawn ||= outcome === 'drawn' && subject === subjects[0] && slot === 'board';
        isFailing ||= outcome === 'retry';
        if (--left === 0) done(isFailing ? 'failing' : isDrawn ? 'drawn' : 'missing');
      });
    }
  }

  async clearMarks(): Promise<void> {
    const { store } = this.app;
    if (this.upToDate.size === 0) return;
    await store.write(() => {
      for (const subject of this.upToDate)
        if (!this.lanes.has(subject) && !store.outdated.isUnnoticed(subject)) store.outdated.clear(subject);
      this.upToDate.clear();
    });
  }

  /** Whoever takes a lane has to claim it or request a drawing, or it is never dropped. */
  lane(subject: Subject, slot: Slot): Lane {
    const { clock, tasks, outages } = this.app;
    const lanes = this.lanes.get(subject) ?? new Map<Slot, Lane>();
    const known = lanes.get(slot);
    if (known) return known;
    const lane: Lane = new Lane(clock, restOf(subject, slot), {
      draw: () => this.isStopped || tasks.start(() => lane.run((turn) => this.draw(subject, slot, turn))),
      isOffline: () => outages.isTotal,
      onIdle: () => {
        if (lanes.get(slot) !== lane || !lanes.delete(slot) || lanes.size > 0) return;
        this.lanes.delete(subject);
        this.upToDate.add(subject);
      },
    });
    this.lanes.set(subject, lanes.set(slot, lane));
    return lane;
  }

  /** Call it when an edit has arrived. */
  async noteEdited(message: MessagePlace, { changedAt }: Turn): Promise<void> {
    const { subject, slot } = message;
    const lateBy = this.app.clock.now() - (changedAt ?? Infinity) - restOf(subject, slot);
    if (lateBy > LATE && (await write(this.app, (app) => noteLateEdit(app, message, lateBy))))
      this.check([subject]);
  }

  private notice(changes: Iterable<[Subject, saved: object | undefined]>): void {
    const { store, tasks } = this.app;
    const isStarting = this.toStart.length > 0;
    for (const [subject, saved] of changes) {
      this.upToDate.add(subject);
      for (const slot of store.messages.slots(subject)) this.lane(subject, slot);
      for (const lane of this.lanes.get(subject)?.values() ?? []) {
        lane.markChanged(saved);
        this.toStart.push(lane);
      }
    }
    if (!isStarting && this.toStart.length > 0) tasks.start(() => this.startLanes());
  }

  /** It waits a moment, so that the click behind a change can carry the drawing instead. */
  private async startLanes(): Promise<void> {
    while (this.toStart.length > 0) {
      await letClicksIn();
      for (const lane of this.toStart.splice(0, LANES_PER_STEP)) lane.proceed();
    }
  }

  private async draw(subject: Subject, slot: Slot, turn: Turn): Promise<Outcome> {
    const message = this.app.store.messages.find(subject, slot);
    try {
      if (!message) return 'failed';
      return await (isLeftover(slot) ? this.delete(message, turn) : this.deliver(message, turn));
    } catch (error) {
      if (error instanceof StorageFailure) return 'retry';
      throw error;
    }
  }

  private async delete(message: StoredMessage, { isLastTry }: Turn): Promise<Outcome> {
    const { store } = this.app;
    if ((await this.courier.delete(message)) === 'outage' && !isLastTry) return 'retry';
    await store.write(() => store.messages.remove(message));
    return 'drawn';
  }

  private async deliver(message: StoredMessage, turn: Turn): Promise<Outcome> {
    const { app } = this;
    const { store } = app;
    const drawing = drawingOf(app, message, languageFor(message.locale));
    if (drawing?.mustWait) return 'failed';
    const isWanted = drawing && (message.message !== null || isWorthPosting(app, message));
    const failure = isWanted ? await this.courier.deliver(message, drawing) : null;
    if ((failure === 'outage' || failure === 'rationed') && !turn.isLastTry) return 'retry';
    if (failure === 'message-gone') {
      await write(app, (app) => noteDeleted(app, message));
      return 'again';
    }
    if (failure)
      await write(app, (app) => {
        // Its subject may have been deleted while Discord was asked.
        if (store.messages.find(message.subject, message.slot))
          noteLost(app, message, failure === 'place-gone' ? 'channel-gone' : 'refused');
      });
    if (!isWanted || drawing.isLast) await store.write(() => store.messages.remove(message));
    else if (!failure && message.message !== null && !drawing.mustBePosted)
      await this.noteEdited(message, turn);
    return isWanted && !failure ? 'drawn' : 'failed';
  }
}
