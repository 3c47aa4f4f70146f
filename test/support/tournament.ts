import { SECOND } from '../../src/app/clock.ts';
import type { Message } from '../../src/sandbox/index.ts';
import { type Harness, labels, type Member } from './harness.ts';

type Options = Parameters<Member['run']>[1];

/** A tournament hosted by Ada, who has not entered. */
export class Hosted {
  constructor(
    readonly harness: Harness,
    readonly message: Message,
    readonly entrants: Member[],
  ) {}

  static async open(harness: Harness, entrants: number | Member[], options: Options = {}) {
    const members =
      typeof entrants === 'number'
        ? Array.from({ length: entrants }, (_, index) => harness.member(`P${index}`))
        : entrants;
    const message = await harness.ada.run('tournament', options);
    await Promise.all(members.map((member) => member.press(message, 'Join')));
    const tournament = new Hosted(harness, message, members);
    await tournament.redrawn();
    return tournament;
  }

  static async start(harness: Harness, entrants: number | Member[], options: Options = {}) {
    const tournament = await Hosted.open(harness, entrants, options);
    await harness.ada.press(tournament.message, 'Start');
    await tournament.redrawn();
    return tournament;
  }

  /** Lets the pause between two drawings pass. */
  redrawn() {
    return this.harness.pass(2 * SECOND);
  }

  get call() {
    const call = this.harness.channel.messages().findLast(({ pinged }) => pinged.length > 0);
    if (!call) throw new Error('No round has been announced.');
    return call;
  }

  /** Who meets whom, by the latest announcement. */
  get pairs() {
    return [...this.call.text.matchAll(/<@(\d+)> v <@(\d+)>/g)].map(([, ...ids]) => {
      const [first, second] = ids.map((id) => this.entrants.find(({ person }) => person.id === id));
      if (!first || !second) throw new Error('A stranger was pinged.');
      return [first, second] as const;
    });
  }

  boardOf(member: Member) {
    return member.press(this.call, 'My match');
  }

  async win(winner: Member, loser: Member) {
    const [winning, losing] = [await this.boardOf(winner), await this.boardOf(loser)];
    while (labels(winning).includes('Paper')) {
      await winner.press(winning, 'Paper');
      await loser.press(losing, 'Rock');
    }
    return winning;
  }

  /** Whoever is listed first wins. */
  async playRound() {
    await Promise.all(this.pairs.map((pair) => this.win(...pair)));
    await this.redrawn();
  }

  async remove(official: Member, member: Member) {
    const answer = await official.press(await official.press(this.message, 'Remove'), member.person.name);
    await this.redrawn();
    return answer;
  }
}
