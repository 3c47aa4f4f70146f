import { MINUTE, SECOND } from '../app/clock.ts';
import { giveMoreTime, restartClocks, setAside, timeOut } from '../app/deadlines.ts';
import { keepHouse } from '../app/jobs/housekeeping.ts';
import type { Log } from '../log.ts';
import { StorageFailure } from '../store/writer.ts';
import type { Services } from './interactions/call.ts';
import { showChange } from './show-change.ts';

const INTERVAL = SECOND;
const GAMES_PER_SWEEP = 200;
/** Discord rations edits to old messages. */
const OUTDATED_PER_SWEEP = 2;
/** A sweep this late means that the process itself stood still. */
const STALL = 5 * SECOND;
/** Discord asks for a reconnection several times a day; were each an outage, no solo game would ever close. */
const OUTAGE_FOR_SOLO_GAMES = MINUTE;

/** The one timer of the game: it takes the deadlines that are due from the database. */
export class Sweep {
  private cancel = (): void => {};
  private isSweeping = false;

  constructor(
    private readonly services: Services,
    private readonly log: Log,
  ) {}

  async start(): Promise<void> {
    this.services.link.downSince = null;
    await this.makeUpForOutage(true);
    this.schedule();
  }

  stop(): void {
    this.cancel();
  }

  private schedule(): void {
    const { app, link } = this.services;
    this.cancel = app.clock.after(INTERVAL, (lateBy) => {
      if (lateBy > STALL) link.reportOutage(app.clock.now() - lateBy);
      this.schedule();
      if (!this.isSweeping) app.tasks.start(() => this.sweep());
    });
  }

  private async sweep(): Promise<void> {
    const { app, link } = this.services;
    const { downSince } = link;
    this.isSweeping = true;
    try {
      if (!link.isDown) await this.takeDue();
      else if (await link.hasRecovered()) {
        const lasted = app.clock.now() - (downSince ?? 0);
        link.downSince = null;
        await this.makeUpForOutage(lasted >= OUTAGE_FOR_SOLO_GAMES);
        this.log.info({ seconds: Math.round(lasted / SECOND) }, 'An outage is over; the clocks start again.');
      }
    } catch (error) {
      // An outage that could not be made up for goes on, and keeps its beginning.
      link.downSince = downSince ?? link.downSince;
      link.reportOutage();
      throw error;
    } finally {
      this.isSweeping = false;
    }
  }

  private async makeUpForOutage(withSolo: boolean): Promise<void> {
    const { app, announcer, boards } = this.services;
    // Listed first: a lobby that opens meanwhile has no message yet, and would be given a second one.
    const tournaments = app.store.tournaments.unsettled();
    const duels = await restartClocks(app, withSolo);
    for (const game of [...duels, ...app.store.boards.ended()]) boards.redraw(game);
    for (const tournament of tournaments) announcer.refresh(tournament);
    keepHouse(app);
  }

  private async takeDue(): Promise<void> {
    const { app, announcer, boards, link } = this.services;
    keepHouse(app);
    await boards.redrawOutdated(OUTDATED_PER_SWEEP);
    const due = app.store.deadlines.due(app.clock.now(), GAMES_PER_SWEEP);
    const tournaments = app.store.tournaments.due(app.clock.now());
    const isSuspect = link.takeSuspicion();
    if (due.length + tournaments.length === 0 && !isSuspect) return;
    if (!(await link.isAnswering()) || link.isDown) return;
    for (const tournament of tournaments) announcer.timeOut(tournament);
    await Promise.all(due.map((game) => this.settle(game)));
  }

  private async settle(game: number): Promise<void> {
    const { app, boards } = this.services;
    try {
      const changed = await (boards.isHeldUp(game) ? giveMoreTime : timeOut)(app, game);
      if (changed) showChange(this.services, changed);
    } catch (err) {
      if (err instanceof StorageFailure) return;
      this.log.error({ err, game }, 'A deadline could not be settled.');
      await setAside(app, 'deadlines', game);
    }
  }
}
