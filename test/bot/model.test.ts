import { expect, test } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { pick } from '../../src/opponents/random.ts';
import type { Message } from '../../src/sandbox/index.ts';
import { buttonKeys } from '../support/catalogue.ts';
import { buttonIds, type Harness, idOf, type Member, startHarness, UNCHECKED } from '../support/harness.ts';
import { factsIn, turnOn } from '../support/reading.ts';
import { ScriptedRandom } from '../support/scripted-random.ts';
import { expectTrueSums } from '../support/truth.ts';

const STEPS = 700;
const THROWS = ['throw.rock', 'throw.paper', 'throw.scissors'];

/** Several people who do whatever comes to mind, while time and the bot misbehave. */
class Crowd {
  readonly dice: ScriptedRandom;
  readonly members: Member[];
  readonly referee: Member;
  readonly pastClicks: (() => Promise<unknown>)[] = [];
  readonly peeks = { duel: 0, challenge: 0 };

  constructor(
    readonly harness: Harness,
    seed: number,
  ) {
    this.dice = new ScriptedRandom(seed);
    this.members = [harness.ada, harness.ben, harness.cleo];
    this.referee = harness.manager();
  }

  any<T>(items: readonly T[]) {
    return pick(items, this.dice);
  }

  step() {
    const acts: [number, () => Promise<unknown>][] = [
      [55, () => this.click()],
      [12, () => Promise.all([this.click(), this.click(), this.click()])],
      [12, () => this.command()],
      [5, async () => this.pastClicks.length > 0 && this.any(this.pastClicks.slice(-30))()],
      [8, () => this.peek()],
      [2, () => this.peekAtChallenge()],
      [3, () => this.harness.pass(this.any([SECOND, 25 * SECOND, MINUTE, 16 * MINUTE, 9 * DAY]))],
      [2, () => this.delayedClicks()],
      [1, () => this.harness.restart(this.any([0, MINUTE, DAY]))],
      [1, () => this.ruling()],
    ];
    this.harness.clock.time += 300;
    return this.any(acts.flatMap(([weight, act]) => Array.from({ length: weight }, () => act)))();
  }

  command() {
    const opponent = this.any(this.members).person;
    const [command, options] = this.any([
      ['best-of', { n: this.any([1, 2, 3]), opponent }],
      ['best-of', { n: 3, open: true, seconds: 20 }],
      ['play', { rounds: 2, opponent }],
      ['play', { rounds: 2, private: this.any([true, false]) }],
      ['throw', { choice: this.any(['1', '2', 'x']), rules: this.any(['classic', 'boulder']) }],
      ['best-of', { n: 3, computer: 'reader' }],
      ['resume', {}],
    ] as const);
    return this.any(this.members).run(command, options);
  }

  async click() {
    const member = this.any(this.members);
    const live = this.harness.channel
      .messages(member.person)
      .filter((message) => buttonIds(message).length > 0);
    const playable = live.filter((message) =>
      buttonKeys(message).some((key) => ['button.cancel', 'button.resign'].includes(key)),
    );
    const duels = playable.filter(({ text }) => turnOn(text) && text.includes(member.person.name));
    const board =
      this.any([null, ...playable.slice(-3), ...duels, ...duels, ...duels]) ??
      live.at(-1 - this.dice.below(3));
    if (!board) return this.command();
    const keen = buttonKeys(board)
      .filter((key) => THROWS.includes(key))
      .map((key) => idOf(board, key));
    const id = this.any([...buttonIds(board), ...keen, ...keen, ...keen, ...keen]);
    await this.press(member, board, id);
    // Most questions are answered at once. The others stay, for a later click.
    const question = this.harness.channel
      .messages(member.person)
      .findLast(
        (message) =>
          buttonIds(message).includes(id.replace(':resign:', ':sure-resign:')) &&
          buttonKeys(message).includes('button.never-mind'),
      );
    if (id.includes(':resign:') && question && this.dice.below(4) > 0)
      await this.press(member, question, idOf(question, 'button.resign'));
  }

  press(member: Member, message: Message, id: string) {
    // A ping replaces the board, and a deleted message cannot be pressed.
    this.pastClicks.push(async () => message.deleted || member.press(message, id, UNCHECKED));
    return member.press(message, id);
  }

  async delayedClicks() {
    const heal = this.harness.discord.inject({ when: () => true, delayMs: 15 });
    await Promise.all([this.click(), this.click()]);
    heal();
  }

  ruling() {
    const people = { player: this.any(this.members).person, other: this.any(this.members).person };
    return Promise.all([this.referee.run('referee void-pair', { ...people, period: 'hour' }), this.click()]);
  }

  /** Left to chance, few challenges stand for long with a throw in them. */
  async peekAtChallenge() {
    const [challenger, { person }] = [this.any(this.members), this.any(this.members)];
    const board = await challenger.run(
      'play',
      person === challenger.person ? { open: true } : { opponent: person },
    );
    if (!buttonKeys(board).includes('button.cancel')) return;
    await this.press(challenger, board, idOf(board, this.any(THROWS)));
    await this.peek(board);
  }

  /** Changes a hidden throw behind the bot's back, in a duel or a challenge: nothing that the opponent can see may change. */
  async peek(wanted?: Message) {
    const duels = this.harness.query<{
      id: number;
      seat: number;
      hidden: string;
      thrower: string;
      other: string | null;
      isAccepted: number;
    }>(`
      SELECT games.id, locked_1 IS NOT NULL AS seat, coalesce(locked_0, locked_1) AS hidden, accepted_at IS NOT NULL AS isAccepted,
        iif(locked_0 IS NULL, b.text, a.text) AS thrower, iif(locked_0 IS NULL, a.text, b.text) AS other
      FROM games JOIN personal_0 a ON a.player = player_0 AND a.kind = 'user-id'
        LEFT JOIN personal_0 b ON b.player = player_1 AND b.kind = 'user-id'
      WHERE contest = 'duel' AND ending IS NULL AND coalesce(locked_0, locked_1) IS NOT NULL ORDER BY games.id`);
    const candidates = duels.filter(({ id }) => !wanted || this.isBoardOf(wanted, id));
    if (candidates.length === 0) return;
    const duel = this.any(candidates);
    const [thrower, named] = [duel.thrower, duel.other].map((id) =>
      this.members.find(({ person }) => person.id === id),
    );
    // An open challenge is kept from everybody.
    const other = named ?? this.members.find((member) => member !== thrower);
    const board = this.harness.channel.messages().find((message) => this.isBoardOf(message, duel.id));
    if (!thrower || !other || !board) return;
    const look = async () => {
      // Elsewhere each time, where the limit on public messages is not in the way.
      const aside = thrower.in(this.harness.server.addChannel({ name: 'aside' }));
      // A stale press has the board drawn anew, if it comes from someone who is seated.
      await (named ?? thrower).press(board, `1:throw:${duel.id}:0:rock`, UNCHECKED);
      const views = [await other.run('resume'), await other.run('stats', { user: thrower.person }), board];
      return [
        factsIn(await aside.run('stats', { public: true })),
        ...views.map(factsIn),
        ...views.map(({ components }) => JSON.stringify(components)),
      ];
    };
    const hide = (choice: string) =>
      this.harness.query(`UPDATE games SET locked_${duel.seat} = ? WHERE id = ?`, choice, duel.id);
    const [sent, before] = [{ text: board.text, buttons: board.buttons }, await look()];
    hide(duel.hidden === 'rock' ? 'paper' : 'rock');
    const after = await look();
    expect(after).toEqual(before);
    expect({ text: board.text, buttons: board.buttons }).toEqual(sent);
    hide(duel.hidden);
    this.peeks[duel.isAccepted ? 'duel' : 'challenge']++;
  }

  isBoardOf(message: Message, game: number) {
    return message.buttons.some(({ customId }) => customId === `1:rules:${game}`);
  }
}

test.each([1, 2, 3])(
  'random play keeps the sums true, the secrets secret and nobody stuck (seed %i)',
  async (seed) => {
    const harness = await startHarness();
    const crowd = new Crowd(harness, seed);
    for (let step = 0; step < STEPS; step++) await crowd.step();
    expectTrueSums(harness);

    // Whoever is awaited is pinged, and then their day runs out.
    for (const time of [MINUTE, MINUTE, DAY]) await harness.pass(time);
    expect(harness.query('SELECT id FROM games WHERE ending IS NULL')).toEqual([]);
    expect(harness.query('SELECT * FROM deadlines')).toEqual([]);
    expect(
      harness.channel
        .messages()
        .flatMap(buttonKeys)
        .filter(
          (key) =>
            !['button.rematch', 'button.rules', 'button.proof', 'button.ratings', 'button.reader'].includes(
              key,
            ),
        ),
    ).toEqual([]);
    expectTrueSums(harness);
    expect(crowd.peeks.duel).toBeGreaterThan(5);
    expect(crowd.peeks.challenge).toBeGreaterThan(2);
    expect(harness.query("SELECT 1 FROM games WHERE contest = 'duel' AND ending = 'resigned'")).not.toEqual(
      [],
    );
    expect(harness.query('SELECT 1 FROM games WHERE rated_order IS NOT NULL').length).toBeGreaterThan(5);
  },
);
