import type { App } from '../app/app.ts';
import { SECOND } from '../app/clock.ts';
import { beginMatches } from '../app/tournaments/rounds.ts';
import { abandonTournament, loadScene, moveToMessage, type Scene } from '../app/tournaments/upkeep.ts';
import { languageFor } from '../i18n/language.ts';
import { unannounced } from '../tournament/knockout.ts';
import type { Tournament } from '../tournament/tournament.ts';
import type { Boards } from './boards.ts';
import type { Call } from './call.ts';
import type { Failure } from './failures.ts';
import type { Sender } from './sender.ts';
import { Throttle } from './throttle.ts';
import { resultView, roundCallView } from './views/tournament/knockout.ts';
import { tournamentView, withoutUserText } from './views/tournament/tournament.ts';
import type { Work } from './work.ts';

const REDRAW_PAUSE = 2 * SECOND;

/** Sends what an event owes its channel, by the bot's own token, since an event outlives its interactions'. */
export class Announcer {
  private readonly throttle: Throttle;
  /** The latest last-standing round that each event's message has shown. */
  private readonly shownRounds = new Map<number, number>();

  constructor(
    private readonly app: App,
    private readonly sender: Sender,
    private readonly boards: Boards,
    work: Work,
  ) {
    this.throttle = new Throttle(app.clock, work, REDRAW_PAUSE, (id) => this.catchUp(id));
  }

  openLobby(call: Call, tournament: Tournament): Promise<void> {
    return this.throttle.occupy(tournament.id, async () => {
      const posted = await call.reply.post(
        tournamentView({ ...tournament, duels: new Map() }, call.sayToAll),
        false,
      );
      if (posted) await moveToMessage(this.app, tournament.id, posted.message);
      else this.refresh(tournament.id);
    });
  }

  refresh(id: number): void {
    this.throttle.request(id);
  }

  hasShown(id: number, round: number): boolean {
    return this.shownRounds.get(id) === round;
  }

  stop(): void {
    this.throttle.stop();
  }

  private async catchUp(id: number): Promise<void> {
    const failure =
      (await this.callRound(loadScene(this.app, id))) ?? (await this.draw(loadScene(this.app, id)));
    // After an outage, the sweep asks again.
    if (failure === null || failure === 'outage') return;
    this.shownRounds.delete(id);
    for (const game of await abandonTournament(this.app, id)) this.boards.redraw(game);
  }

  private async callRound(scene: Scene): Promise<Failure | null> {
    const { id, play } = scene;
    if (scene.ending || play?.kind !== 'knockout' || unannounced(play).length === 0) return null;
    const round = play.rounds.length;
    const view = roundCallView(scene, play, languageFor(scene.locale));
    const { failure } = await this.sender.postInChannel(scene.channel, view, `${id}.${round}`);
    if (!failure) await beginMatches(this.app, id, round);
    return failure;
  }

  private async draw(scene: Scene): Promise<Failure | null> {
    let failure = await this.drawMessage(scene);
    // AutoMod may object to a name or a title, which must not end the event.
    if (failure === 'rejected') failure = await this.drawMessage(withoutUserText(scene));
    if (failure) return failure;
    if (scene.ending) return this.settle(scene);
    if (scene.play?.kind === 'last-standing') this.shownRounds.set(scene.id, scene.play.played.length + 1);
    return null;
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
    if (scene.play?.kind === 'last-standing') this.refresh(id);
    return null;
  }

  /** A knockout's own message has scrolled away by now, so its result gets one more. */
  private async settle(scene: Scene): Promise<Failure | null> {
    const { store } = this.app;
    this.shownRounds.delete(scene.id);
    if (scene.isSettled) return null;
    if (scene.ending === 'played-out' && scene.play?.kind === 'knockout') {
      const view = resultView(scene, languageFor(scene.locale));
      const { failure } = await this.sender.postInChannel(scene.channel, view, `${scene.id}.end`);
      if (failure) return failure;
    }
    await store.write(() => store.tournaments.markSettled(scene.id));
    return null;
  }
}
