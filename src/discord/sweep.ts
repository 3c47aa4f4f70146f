import type { App } from '../app/app.ts';
import { expire, setAside, subjectsToConfirm } from '../app/deadlines/expiry.ts';
import { makeUpForOutage, noteRunning } from '../app/deadlines/recovery.ts';
import { keepHouse } from '../app/jobs/housekeeping.ts';
import { SECOND } from '../app/process/clock.ts';
import { idOf, type Subject } from '../store/subject.ts';
import type { Deadline } from '../store/tables/deadlines.ts';
import type { Role } from '../store/tables/messages.ts';
import { StorageFailure } from '../store/writer.ts';
import type { ApiHealth } from './delivery/api-health.ts';
import type { Publisher } from './delivery/publisher.ts';
import type { Leavers } from './leavers.ts';
import type { RoleKeeper } from './roles/keeper.ts';
import type { Shards } from './shards.ts';

const DEADLINES_PER_SWEEP = 200;
/** A sweep this late means that the process itself stood still. */
const STALL = 5 * SECOND;
const NOTE_PROGRESS_EVERY = 10 * SECOND;
const RECOVERY_PAUSE = { first: 2 * SECOND, longest: 30 * SECOND };

/** The game's one timer. Each second it takes the deadlines that are due, and ends the outages that are over. */
export class Sweep {
  private cancel = (): void => {};
  private readonly running = new Set<string>();
  /** Deadlines that wait for their messages to be confirmed. */
  private readonly inHand = new Set<Subject>();
  private notedAt = 0;
  private recovery = { at: 0, pause: RECOVERY_PAUSE.first };

  constructor(
    private readonly app: App,
    private readonly shards: Shards,
    private readonly api: ApiHealth,
    private readonly publisher: Publisher,
    private readonly roles: RoleKeeper,
    private readonly leavers: Leavers,
  ) {}

  async start(): Promise<void> {
    await this.recover();
    this.sweep();
  }

  stop(): void {
    this.cancel();
  }

  /** Stores what the next start need not do again. Losing it to a crash costs only some drawings. */
  noteProgress(): Promise<unknown> {
    return Promise.all([this.publisher.clearMarks(), noteRunning(this.app)]);
  }

  private sweep(): void {
    const { app } = this;
    const { clock } = app;
    this.cancel = clock.after(SECOND, (lateBy) => {
      if (lateBy > STALL) app.outages.begin(null, clock.now() - Math.round(lateBy));
      this.sweep();
    });
    this.alone('recover', () => this.recover());
    this.alone('take due', () => this.takeDue());
    if (!app.store.writer.isHealthy) return;
    keepHouse(app);
    this.roles.startDueChecks();
    if (clock.now() - this.notedAt < NOTE_PROGRESS_EVERY) return;
    this.notedAt = clock.now();
    app.tasks.start(() => this.noteProgress());
  }

  private alone(name: string, work: () => Promise<void>): void {
    if (this.running.has(name)) return;
    this.running.add(name);
    this.app.tasks.start(() => work().finally(() => this.running.delete(name)));
  }

  /** It tries ever more rarely, so that a failing Discord or disk is not flooded. */
  private async recover(): Promise<void> {
    const { app, shards } = this;
    const { clock, outages } = app;
    const connected = outages.down.ids.filter((shard) => shards.isUp(shard));
    if (connected.length === 0 || clock.now() < this.recovery.at) return;
    const { pause } = this.recovery;
    this.recovery = { at: clock.now() + pause, pause: Math.min(2 * pause, RECOVERY_PAUSE.longest) };
    if (!(await this.api.answers())) return;
    const answers = await Promise.all(connected.map((shard) => shards.answers(shard)));
    const back = connected.filter((_, index) => answers[index]);
    for (const since of new Set(back.flatMap((shard) => outages.sinceOnShard(shard) ?? []))) {
      const ids = back.filter((shard) => outages.sinceOnShard(shard) === since);
      await makeUpForOutage(app, { ...outages.down, ids }, since);
    }
    this.recovery = { at: 0, pause: RECOVERY_PAUSE.first };
  }

  private async takeDue(): Promise<void> {
    const { store, clock, outages } = this.app;
    if (outages.isTotal) return;
    const due = store.deadlines
      .due(clock.now(), outages.down, this.inHand.size + DEADLINES_PER_SWEEP)
      .filter(({ subject }) => !this.inHand.has(subject));
    if (!this.api.takeSuspicion() && due.length === 0) return;
    if (!(await this.api.answers())) return;
    const shards = new Set(due.flatMap(({ server }) => outages.shardsOf(server)));
    await Promise.all([...shards].map((shard) => this.shards.answers(shard)));
    const reachable = due.filter(({ server }) => outages.since(server) === undefined);
    await Promise.all(reachable.map((deadline) => this.guarded(deadline, async () => this.take(deadline))));
  }

  private take(deadline: Deadline): void {
    const { app, inHand } = this;
    const subjects = subjectsToConfirm(app, deadline);
    inHand.add(deadline.subject);
    this.publisher.confirm(subjects, (drawn) =>
      app.tasks.start(() =>
        this.guarded(deadline, () => this.expire(deadline, drawn)).finally(() =>
          inHand.delete(deadline.subject),
        ),
      ),
    );
  }

  private async expire(deadline: Deadline, drawn: ReadonlySet<Role>): Promise<void> {
    if (deadline.kind !== 'season' || (await this.leavers.checkPodium(idOf(deadline.subject))))
      await expire(this.app, deadline, drawn);
  }

  private async guarded(deadline: Deadline, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (err) {
      if (err instanceof StorageFailure) return;
      this.app.log.error(
        { err, subject: deadline.subject },
        'A deadline could not be taken, and is set aside.',
      );
      await setAside(this.app, deadline);
    }
  }
}
