import type { App } from '../app/app.ts';
import { SECOND } from '../app/clock.ts';
import { setAside } from '../app/deadlines.ts';
import type { Tasks } from '../app/tasks.ts';
import { loadTournament } from '../app/tournaments/progress.ts';
import {
  abandonTournament,
  moveToMessage,
  restartRoundClock,
  timeOutTournament,
} from '../app/tournaments/upkeep.ts';
import { StorageFailure } from '../store/writer.ts';
import type { Tournament } from '../tournament/tournament.ts';
import type { Boards } from './boards.ts';
import type { Failure } from './delivery/failures.ts';
import type { Retries } from './delivery/retries.ts';
import { Throttle } from './delivery/throttle.ts';
import type { EventMessages } from './event-messages.ts';
import type { Call } from './interactions/call.ts';
import { tournamentView } from './views/tournament/tournament.ts';

const REDRAW_PAUSE = 2 * SECOND;
/** A round whose first drawing took longer than this is timed again. */
const SLOW_DRAWING = 3 * SECOND;

/** Decides when an event's messages go out, and keeps its clocks in step with what its channel has seen. */
export class Announcer {
  private readonly throttle: Throttle;
  /** The last-standing round that each event's message shows. */
  private readonly shownRounds = new Map<number, number>();
  private readonly due = new Set<number>();

  constructor(
    private readonly app: App,
    private readonly messages: EventMessages,
    private readonly boards: Boards,
    private readonly retries: Retries,
    tasks: Tasks,
  ) {
    this.throttle = new Throttle(app.clock, tasks, REDRAW_PAUSE, (id) => this.catchUp(id));
  }

  openLobby(call: Call, tournament: Tournament): Promise<void> {
    const { id } = tournament;
    return this.throttle.occupy(id, async () => {
      const view = tournamentView({ ...tournament, duels: new Map() }, call.sayToAll);
      const posted = await call.reply.post(view, false).catch(async (error: unknown) => {
        await abandonTournament(this.app, id);
        throw error;
      });
      if (posted) await moveToMessage(this.app, id, posted.message);
      else this.refresh(id);
    });
  }

  refresh(id: number): void {
    this.throttle.request(id);
  }

  timeOut(id: number): void {
    this.due.add(id);
    this.refresh(id);
  }

  stop(): void {
    this.throttle.stop();
  }

  private async catchUp(id: number): Promise<void> {
    if (this.retries.isWaiting(id)) return;
    const failure = await this.step(id).catch(async (error: unknown) => {
      if (!(error instanceof StorageFailure)) await setAside(this.app, 'tournaments', id);
      throw error;
    });
    if (failure === null) return this.retries.succeeded(id);
    this.shownRounds.delete(id);
    if (failure === 'outage' && this.retries.schedule(id, () => this.refresh(id))) return;
    for (const game of await abandonTournament(this.app, id)) this.boards.redraw(game);
    if (failure !== 'place-gone') await this.messages.sendLastWord(id);
  }

  private async step(id: number): Promise<Failure | null> {
    const isDue = this.due.delete(id);
    const tournament = loadTournament(this.app, id);
    const { play, ending } = tournament;
    if (play?.kind === 'last-standing' && !ending) {
      const round = play.played.length + 1;
      return this.shownRounds.get(id) === round
        ? this.continueRound(tournament, isDue)
        : this.showRound(id, round);
    }
    this.shownRounds.delete(id);
    if (isDue) await timeOutTournament(this.app, id);
    return this.messages.sendWhatIsOwed(id);
  }

  /** A last-standing round is timed from its first drawing. */
  private async showRound(id: number, round: number): Promise<Failure | null> {
    await restartRoundClock(this.app, id);
    const startedAt = this.app.clock.now();
    const failure = await this.messages.sendWhatIsOwed(id);
    if (this.app.clock.now() - startedAt > SLOW_DRAWING) this.refresh(id);
    else this.shownRounds.set(id, round);
    return failure;
  }

  /** It draws before it ends the round, to be sure that the silent still had a message to press. */
  private async continueRound({ id, message }: Tournament, isDue: boolean): Promise<Failure | null> {
    const failure = await this.messages.sendWhatIsOwed(id);
    if (failure) return failure;
    const isReposted = loadTournament(this.app, id).message !== message;
    if (isReposted) this.shownRounds.delete(id);
    else if (isDue) await timeOutTournament(this.app, id);
    if (isReposted || isDue) this.refresh(id);
    return null;
  }
}
