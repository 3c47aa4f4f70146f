import { SECOND } from '../app/clock.ts';
import { restartClocks, timeOut } from '../app/deadlines.ts';
import type { Services } from './call.ts';
import type { Work } from './work.ts';

const INTERVAL = SECOND;
const GAMES_PER_SWEEP = 200;

/** The one timer of the game: it takes the deadlines that are due from the database. */
export class Sweep {
  private cancel = (): void => {};

  constructor(
    private readonly services: Services,
    private readonly work: Work,
  ) {}

  async start(): Promise<void> {
    const { app, boards } = this.services;
    await restartClocks(app);
    for (const game of app.store.boards.ended()) boards.redraw(game);
    this.schedule();
  }

  stop(): void {
    this.cancel();
  }

  private schedule(): void {
    this.cancel = this.services.app.clock.after(INTERVAL, () => {
      this.schedule();
      this.work.start(async () => this.takeDue());
    });
  }

  private takeDue(): void {
    const { app, boards } = this.services;
    for (const game of app.store.games.due(app.clock.now(), GAMES_PER_SWEEP)) {
      this.work.start(async () => {
        if (await timeOut(app, game)) boards.redraw(game);
      });
    }
  }
}
