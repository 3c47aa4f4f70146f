import type { App } from '../app/app.ts';
import { loadTournament } from '../app/tournaments/progress.ts';
import { beginMatches } from '../app/tournaments/rounds.ts';
import { loadWithDuels, moveToMessage, type TournamentWithDuels } from '../app/tournaments/upkeep.ts';
import { languageFor } from '../i18n/language.ts';
import { type Knockout, undecided } from '../tournament/knockout.ts';
import type { Tournament } from '../tournament/tournament.ts';
import type { Failure } from './delivery/failures.ts';
import type { Illustrator } from './delivery/illustrator.ts';
import type { Sender } from './delivery/sender.ts';
import { bracketIllustration } from './views/pictures/bracket.ts';
import { resultView, roundCallView } from './views/tournament/knockout.ts';
import { tournamentView, withoutUserText } from './views/tournament/tournament.ts';
import type { View } from './views/view.ts';

/** Sends what an event owes its channel, by the bot's own token, since an event outlives its interactions'. */
export class EventMessages {
  constructor(
    private readonly app: App,
    private readonly sender: Sender,
    private readonly illustrator: Illustrator,
  ) {}

  async sendWhatIsOwed(id: number): Promise<Failure | null> {
    return (await this.callRound(loadTournament(this.app, id))) ?? this.draw(loadWithDuels(this.app, id));
  }

  /** Editing takes fewer permissions than posting, so an abandoned event may still be able to say why. */
  async sendLastWord(id: number): Promise<void> {
    const scene = loadWithDuels(this.app, id);
    const view = tournamentView(scene, languageFor(scene.locale));
    if (scene.message) await this.sender.editInChannel(scene.channel, scene.message, view);
  }

  private async callRound(tournament: Tournament): Promise<Failure | null> {
    const { id, play, recallAt } = tournament;
    if (tournament.ending || play?.kind !== 'knockout') return null;
    if (recallAt === null && undecided(play).every(({ game }) => game !== null)) return null;
    const round = play.rounds.length;
    const view = roundCallView(tournament, play, languageFor(tournament.locale));
    const { failure } = await this.sender.postInChannel(
      tournament.channel,
      view,
      `${id}.${round}.${(recallAt ?? 0).toString(36)}`,
    );
    if (!failure) await beginMatches(this.app, id, round);
    return failure;
  }

  private async draw(scene: TournamentWithDuels): Promise<Failure | null> {
    return (await this.drawMessage(scene)) ?? (scene.ending && this.settle(scene));
  }

  private async drawMessage(scene: TournamentWithDuels): Promise<Failure | null> {
    const { id, channel, message } = scene;
    const view = filterProof(scene, (shown) => tournamentView(shown, languageFor(scene.locale)));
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
  private async settle(scene: TournamentWithDuels): Promise<Failure | null> {
    const { store } = this.app;
    if (scene.isSettled) return null;
    if (scene.ending === 'played-out' && scene.play?.kind === 'knockout') {
      const failure = await this.postResult(scene, scene.play);
      if (failure) return failure;
    }
    await store.write(() => store.tournaments.markSettled(scene.id));
    return null;
  }

  private async postResult(scene: TournamentWithDuels, play: Knockout): Promise<Failure | null> {
    const say = languageFor(scene.locale);
    const text = filterProof(scene, (shown) => resultView(shown, play, say));
    const view = await this.illustrator.illustrate(text, bracketIllustration(scene, play, say));
    return (await this.sender.postInChannel(scene.channel, view, `${scene.id}.end`)).failure;
  }
}

/** AutoMod may object to a name or a title, which must not end the event. */
function filterProof(scene: TournamentWithDuels, draw: (scene: TournamentWithDuels) => View): View {
  return { ...draw(scene), withoutUserText: () => draw(withoutUserText(scene)) };
}
