import type { App } from '../app/app.ts';
import { SECOND } from '../app/clock.ts';
import { setAside } from '../app/deadlines.ts';
import { beginMatches } from '../app/tournaments/rounds.ts';
import {
  abandonTournament,
  loadScene,
  moveToMessage,
  restartRoundClock,
  type Scene,
  timeOutTournament,
} from '../app/tournaments/upkeep.ts';
import { languageFor } from '../i18n/language.ts';
import { StorageFailure } from '../store/writer.ts';
import { type Knockout, undecided } from '../tournament/knockout.ts';
import type { Tournament } from '../tournament/tournament.ts';
import type { Boards } from './boards.ts';
import type { Call } from './call.ts';
import { type Failure, mayBeTheFile } from './failures.ts';
import type { Illustrator } from './illustrator.ts';
import type { Retries } from './retries.ts';
import type { Sender } from './sender.ts';
import { Throttle } from './throttle.ts';
import { bracketIllustration } from './views/pictures/bracket.ts';
import { resultView, roundCallView } from './views/tournament/knockout.ts';
import { tournamentView, withoutUserText } from './views/tournament/tournament.ts';
import type { View } from './views/view.ts';
import type { Work } from './work.ts';

const REDRAW_PAUSE = 2 * SECOND;
/** A round whose first drawing took longer than this is timed again. */
const SLOW_DRAWING = 3 * SECOND;

/** Sends what an event owes its channel, by the bot's own token, since an event outlives its interactions'. */
export class Announcer {
  private readonly throttle: Throttle;
  /** The last-standing round that each event's message shows. */
  private readonly shownRounds = new Map<number, number>();
  private readonly due = new Set<number>();

  constructor(
    private readonly app: App,
    private readonly sender: Sender,
    private readonly boards: Boards,
    private readonly illustrator: Illustrator,
    private readonly retries: Retries,
    work: Work,
  ) {
    this.throttle = new Throttle(app.clock, work, REDRAW_PAUSE, (id) => this.catchUp(id));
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
    const failure = await this.sendWhatIsOwed(id).catch(async (error: unknown) => {
      if (!(error instanceof StorageFailure)) await setAside(this.app, 'tournaments', id);
      throw error;
    });
    if (failure === null) return this.retries.succeeded(id);
    this.shownRounds.delete(id);
    if (failure === 'outage' && this.retries.schedule(id, () => this.refresh(id))) return;
    for (const game of await abandonTournament(this.app, id)) this.boards.redraw(game);
    // Editing takes fewer permissions than posting, so the message may still be able to say why.
    const scene = loadScene(this.app, id);
    if (scene.message && failure !== 'place-gone') {
      await this.sender.editInChannel(
        scene.channel,
        scene.message,
        tournamentView(scene, languageFor(scene.locale)),
      );
    }
  }

  private async sendWhatIsOwed(id: number): Promise<Failure | null> {
    const isDue = this.due.delete(id);
    const before = loadScene(this.app, id);
    if (isDue && !before.play) await timeOutTournament(this.app, id);
    const round =
      before.play?.kind === 'last-standing' && !before.ending ? before.play.played.length + 1 : null;
    const isNewRound = round !== null && this.shownRounds.get(id) !== round;
    if (isNewRound) await restartRoundClock(this.app, id);

    const startedAt = this.app.clock.now();
    const failure = (await this.callRound(before)) ?? (await this.draw(loadScene(this.app, id)));
    if (failure || round === null) return failure;
    const isReposted = loadScene(this.app, id).message !== before.message;
    if (isNewRound ? this.app.clock.now() - startedAt > SLOW_DRAWING : isReposted) {
      this.shownRounds.delete(id);
      this.refresh(id);
    } else if (isDue && !isNewRound) {
      // Only now is it known that the silent still had a message to press.
      await timeOutTournament(this.app, id);
      this.refresh(id);
    } else this.shownRounds.set(id, round);
    return null;
  }

  private async callRound(scene: Scene): Promise<Failure | null> {
    const { id, play, recallAt } = scene;
    if (scene.ending || play?.kind !== 'knockout') return null;
    if (recallAt === null && undecided(play).every(({ game }) => game !== null)) return null;
    const round = play.rounds.length;
    const view = roundCallView(scene, play, languageFor(scene.locale));
    const { failure } = await this.sender.postInChannel(
      scene.channel,
      view,
      `${id}.${round}.${(recallAt ?? 0).toString(36)}`,
    );
    if (!failure) await beginMatches(this.app, id, round);
    return failure;
  }

  private async draw(scene: Scene): Promise<Failure | null> {
    let failure = await this.drawMessage(scene);
    // AutoMod may object to a name or a title, which must not end the event.
    if (failure === 'rejected') failure = await this.drawMessage(withoutUserText(scene));
    return failure ?? (scene.ending && this.settle(scene));
  }

  private async drawMessage(scene: Scene): Promise<Failure | null> {
    const { id, channel, message } = scene;
    const view = tournamentView(scene, languageFor(scene.locale));
    const failure = message
      ? (await this.sender.editInChannel(channel, message, view)).failure
      : 'message-gone';
    if (failure !== 'message-gone' && failure !== 'edits-used-up') return failure;
    if (scene.ending && !scene.play) return null;
    const posted = await this.sender.postInChannel(channel, view, message ?? `${id}`);
    if (posted.failure) return posted.failure;
    await moveToMessage(this.app, id, posted.value.id);
    return null;
  }

  /** A knockout's own message has scrolled away by now, so its result gets one more. */
  private async settle(scene: Scene): Promise<Failure | null> {
    const { store } = this.app;
    this.shownRounds.delete(scene.id);
    if (scene.isSettled) return null;
    if (scene.ending === 'played-out' && scene.play?.kind === 'knockout') {
      const failure = await this.postResult(scene, scene.play);
      if (failure) return failure;
    }
    await store.write(() => store.tournaments.markSettled(scene.id));
    return null;
  }

  private async postResult(scene: Scene, play: Knockout): Promise<Failure | null> {
    const say = languageFor(scene.locale);
    const post = async (view: View): Promise<Failure | null> =>
      (await this.sender.postInChannel(scene.channel, view, `${scene.id}.end`)).failure;
    const text = resultView(scene, play, say);
    const illustrated = await this.illustrator.illustrate(text, bracketIllustration(scene, play, say));
    let failure = await post(illustrated);
    if (illustrated.image && mayBeTheFile(failure)) failure = await post(text);
    return failure === 'rejected' ? post(resultView(withoutUserText(scene), play, say)) : failure;
  }
}
