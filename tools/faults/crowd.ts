import { setTimeout as sleep } from 'node:timers/promises';
import type { Exchange, Message, OptionValues, Person } from '../../src/sandbox/index.ts';
import { SeededRandom } from '../reader/seeded-random.ts';
import {
  gameOn,
  hostedBy,
  offers,
  readDrawing,
  roundOn,
  showsTimeLeft,
  THROWS,
  tournamentOn,
} from './board-reading.ts';
import type { Host } from './host.ts';

/** Looks at the channel, and does at most one thing. */
type Habit = () => Promise<unknown> | false;

export interface Hosted {
  readonly id: number;
  messages(): Message[];
}

/** Simulated people, who know only what their messages show and try again when they get no answer. */
export class Crowd {
  /** Whether a game that ends is followed by another. */
  wantsMore = true;
  /** Whether they press a board whose clock seems to have run out, or wait for it to be redrawn. */
  isInsistent = true;
  readonly acts: Exchange[] = [];
  /** Every throw that was pressed, by "game round name". */
  readonly throws = new Map<string, string[]>();
  private readonly habits: Habit[] = [];
  private readonly random: SeededRandom;
  private people = 0;

  constructor(
    private readonly host: Host,
    seed: number,
    private readonly pauseMs: number,
  ) {
    this.random = new SeededRandom(seed);
  }

  /** Everyone plays until the result is called. An act that is unanswered by then is not waited for. */
  play(): () => Promise<unknown> {
    let isPlaying = true;
    let interrupt = (): void => {};
    const interrupted = new Promise<void>((resolve) => {
      interrupt = resolve;
    });
    const playing = Promise.all(
      this.habits.map(async (habit) => {
        while (isPlaying) {
          await Promise.race([sleep(this.pauseMs * (0.5 + this.random.fraction())), interrupted]);
          if (isPlaying) await Promise.race([habit(), interrupted]);
        }
      }),
    );
    return () => {
      isPlaying = false;
      interrupt();
      return playing;
    };
  }

  addSoloist(terms: OptionValues): void {
    const person = this.newcomer();
    let opened: Exchange | null = null;
    const open = (): Promise<Exchange> => {
      const running = this.run(person, 'best-of', terms);
      opened = this.host.discord.latestExchange;
      return running;
    };
    this.habits.push(() =>
      offers(opened?.message, 'Rock') ? this.throwOn(opened.message, person) : this.wantsMore && open(),
    );
  }

  /**
   * One person who meets a new opponent each time, so that every duel is rated. In a timed duel they
   * can throw only once the challenge is accepted.
   */
  addDuellists(terms: OptionValues): void {
    const challenger = this.newcomer();
    let opponent = challenger;
    let opened: Exchange | null = null;
    const open = (): Promise<Exchange> => {
      opponent = this.newcomer();
      const running = this.run(challenger, 'best-of', { ...terms, open: true });
      opened = this.host.discord.latestExchange;
      return running;
    };
    this.habits.push(
      () => {
        const board = this.newestBoard(opened?.message);
        const isHoldingBack = 'seconds' in terms && offers(board, 'Cancel');
        if (offers(board, 'Rock')) return !isHoldingBack && this.throwOn(board, challenger);
        return this.wantsMore && open();
      },
      () => {
        const board = this.newestBoard(opened?.message);
        return offers(board, 'Rock') && this.throwOn(board, opponent);
      },
    );
  }

  /** Resolves with Start pressed. */
  async addTournament(format: string, size: number, terms: OptionValues): Promise<Hosted> {
    const organiser = this.newcomer();
    const { message } = await this.run(organiser, 'tournament', { format, ...terms });
    if (!message) throw new Error('/tournament was not answered.');
    const hosted = { id: tournamentOn(message), messages: () => hostedBy(organiser, this.host.channel) };
    const entrants = Array.from({ length: size }, () => this.newcomer());
    await Promise.all(entrants.map((entrant) => this.press(entrant, message, 'Join')));
    await this.press(organiser, message, 'Start');
    for (const entrant of entrants)
      this.habits.push(format === 'knockout' ? this.inKnockout(entrant) : this.standing(entrant, hosted));
    return hosted;
  }

  /** A ping replaces a duel's board. */
  private newestBoard(first: Message | null | undefined): Message | null | undefined {
    if (!first?.deleted) return first;
    return this.host.channel.messages().findLast((message) => gameOn(message) === gameOn(first));
  }

  private inKnockout(person: Person): Habit {
    let answeredCall: Message | null = null;
    return () => {
      const seen = this.host.channel.messages(person);
      const board = seen.findLast((message) => message.onlyFor && gameOn(message) !== null);
      if (offers(board, 'Rock')) return this.throwOn(board, person);
      const call = seen.findLast(({ pinged }) => pinged.includes(person.id));
      if (!call || call === answeredCall) return false;
      return this.press(person, call, 'My match').then(({ unanswered }) => {
        if (!unanswered) answeredCall = call;
      });
    };
  }

  private standing(person: Person, tournament: Hosted): Habit {
    let answeredRound = 0;
    return () => {
      const board = tournament.messages().at(-1);
      if (!offers(board, 'Rock')) return false;
      const round = roundOn(board);
      if (round === answeredRound || !this.wouldPress(board)) return false;
      return this.press(person, board, this.anyThrow()).then(({ unanswered }) => {
        if (!unanswered) answeredRound = round;
      });
    };
  }

  private throwOn(board: Message, person: Person): Promise<Exchange> | false {
    if (readDrawing(board.text).ready === person.name || !this.wouldPress(board)) return false;
    const choice = this.anyThrow();
    const key = `${gameOn(board)} ${roundOn(board)} ${person.name}`;
    this.throws.set(key, [...(this.throws.get(key) ?? []), choice.toLowerCase()]);
    return this.press(person, board, choice);
  }

  private wouldPress(message: Message): boolean {
    return this.isInsistent || showsTimeLeft(message);
  }

  private anyThrow(): string {
    return THROWS[this.random.below(THROWS.length)] ?? '';
  }

  private newcomer(): Person {
    return this.host.discord.addPerson({ name: `P${++this.people}` });
  }

  private run(person: Person, command: string, options: OptionValues): Promise<Exchange> {
    return this.noted(this.host.discord.run(person, this.host.channel, command, options));
  }

  private press(person: Person, message: Message, label: string): Promise<Exchange> {
    return this.noted(this.host.discord.press(person, message, label));
  }

  private noted(acting: Promise<Exchange>): Promise<Exchange> {
    const { latestExchange } = this.host.discord;
    if (latestExchange) this.acts.push(latestExchange);
    return acting;
  }
}
