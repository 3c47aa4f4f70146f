import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { pick } from '../../src/opponents/random.ts';
import type { Channel, Message } from '../../src/sandbox/index.ts';
import { buttonKeys } from '../support/catalogue.ts';
import { type Harness, type Member, startHarness } from '../support/harness.ts';
import { ScriptedRandom } from '../support/scripted-random.ts';

// Seeded stories of one match each. They are judged by what Discord was sent and what is stored.

const SEEDS = Number(process.env.CLOCK_SEEDS ?? 8);
const STORIES_PER_SEED = 10;
const STEPS = 30;
const BY_THE_CLOCK = ['forfeit', 'no-show', 'abandoned', 'called-off', 'decided', 'cut-off', 'lapsed'];
const SETTINGS = ['turn by turn', 'timed', 'knockout', 'user install', 'timed user install'] as const;

class Story {
  readonly told: string[] = [];
  readonly channel: Channel;
  readonly players: Member[];
  game = 0;
  private isChannelTaken = false;
  private readonly seen = new Set<Message>();
  private readonly threwAt = new Map();
  /** As things stood before time last passed. */
  private hadBoard = false;
  private wasToldOfRemoval = false;
  private refusalsSeen = 0;
  private boardToken = '';

  constructor(
    readonly harness: Harness,
    readonly dice: ScriptedRandom,
    readonly setting: (typeof SETTINGS)[number],
  ) {
    const server = harness.discord.addServer({
      name: 'Story',
      botInstalled: !setting.includes('user install'),
    });
    this.channel = server.addThread(server.addChannel({ name: 'games' }), { name: 'duel' });
    this.players = ['One', 'Two'].map((name) => harness.member(name).in(this.channel));
  }

  get stored() {
    return this.harness.query('SELECT * FROM games WHERE id = ?', this.game)[0];
  }

  /** Every message that has shown the match, deleted ones too. */
  get boards() {
    const isOurs = ({ buttons }: Message) =>
      buttons.some(({ customId }) => customId === `1:rules:${this.game}`);
    return [...this.seen].filter(isOurs);
  }

  look() {
    const { channel, harness } = this;
    for (const message of channel.messagesById.values()) this.seen.add(message);
    if (this.stored.ending) return;
    const isInPlay = ({ buttons }: Message) =>
      buttons.some(({ customId }) => customId.startsWith(this.roundId));
    const refused = harness.discord.refusals.slice(this.refusalsSeen);
    this.refusalsSeen += refused.length;
    this.hadBoard = !channel.locked && channel.messages().some(isInPlay);
    // A private copy that is gone may merely have been dismissed.
    const isAboutBoard = ({ path }) => this.boardToken !== '' && path.includes(this.boardToken);
    this.wasToldOfRemoval = !this.hadBoard && (this.wasToldOfRemoval || refused.some(isAboutBoard));
    const sql = "SELECT token FROM messages WHERE subject = ? AND slot = 'board'";
    this.boardToken = harness.query(sql, `game:${this.game}`)[0]?.token ?? '';
  }

  async begin() {
    const [one, two] = this.players;
    const seconds = pick([10, 60, 600], this.dice);
    if (this.setting === 'knockout') {
      const lobby = await one.run('tournament', { 'best-of': 7, seconds });
      for (const player of this.players) await player.press(lobby, 'button.join');
      await one.press(lobby, 'button.start');
    } else {
      const clock = this.setting.startsWith('timed') ? { seconds } : {};
      await two.press(await one.run('best-of', { n: 7, opponent: two.person, ...clock }), 'throw.rock');
    }
    [{ id: this.game }] = this.harness.query('SELECT max(id) AS id FROM games');
    this.refusalsSeen = this.harness.discord.refusals.length;
    // A knockout seats its players by lot.
    const [{ first }] = this.harness.query(
      "SELECT text AS first FROM personal_0 WHERE player = ? AND kind = 'user-id'",
      this.stored.player_0,
    );
    if (first !== one.person.id) this.players.reverse();
  }

  step() {
    const { harness, dice } = this;
    const acts: [number, string, () => unknown][] = [
      [12, 'a throw', () => this.throwOnce(pick(this.players, dice))],
      [5, 'a pause', () => this.pass(pick([3 * SECOND, 9 * SECOND, 40 * SECOND], dice))],
      [2, 'an absence', () => this.pass(pick([MINUTE, 20 * MINUTE, 23 * HOUR], dice))],
      [1, 'an outage', () => harness.restart(pick([5 * SECOND, 50 * SECOND, 3 * MINUTE, 2 * DAY], dice))],
      [1, 'Discord fails', () => this.failFor(pick([10 * SECOND, 3 * MINUTE], dice))],
      [2, 'messages are deleted', () => this.deleteMessages()],
      [1, 'the channel is taken', () => this.takeChannel()],
    ];
    const [, name, act] = pick(
      acts.flatMap((one) => Array(one[0]).fill(one)),
      dice,
    );
    this.told.push(name);
    return act();
  }

  async throwOnce(player: Member) {
    if (this.channel.deleted || this.channel.locked) return;
    const board = this.boards.findLast(
      (message) => message.isVisibleTo(player.person) && buttonKeys(message).includes('throw.rock'),
    );
    const pressed = board && this.dice.below(4) > 0 ? board : await player.run('resume');
    if (!buttonKeys(pressed).includes('throw.rock')) return;
    const state = () => JSON.stringify(this.stored);
    const before = state();
    await player.press(pressed, pick(['throw.rock', 'throw.paper'], this.dice));
    if (state() !== before) this.threwAt.set(player.person, this.harness.clock.time);
  }

  /** It stops at every deadline on the way, as real time would. */
  async pass(time: number) {
    const { harness } = this;
    this.look();
    const end = harness.clock.time + time;
    while (harness.clock.time < end && !this.stored.ending) {
      const next = Math.max(harness.bot.nextDeadline() ?? end, harness.clock.time + 2 * SECOND);
      await harness.pass(Math.min(next, end) - harness.clock.time);
      this.look();
    }
  }

  async failFor(time: number) {
    const heal = this.harness.discord.inject({ when: () => true, times: Infinity, fail: { status: 500 } });
    for (const _ of [1, 2]) await this.harness.pass(time / 2);
    heal();
    expect(this.stored.ending, 'Nobody loses while Discord is down').toBeNull();
    await this.pass(30 * SECOND);
  }

  deleteMessages() {
    for (const message of this.channel.messages()) message.delete();
  }

  takeChannel() {
    const { wins_0, wins_1 } = this.stored;
    if (wins_0 === wins_1 || this.isChannelTaken) return;
    const ways = [() => this.channel.delete()];
    if (!this.setting.includes('user install'))
      ways.push(
        () => Object.assign(this.channel, { locked: true }),
        () => Object.assign(this.channel, { botPermissions: 0n }),
        () => Object.assign(this.channel, { botPermissions: Permission.ViewChannel }),
      );
    pick(ways, this.dice)();
    this.isChannelTaken = true;
  }

  /** The latest deadline on any drawing of the match, to the second. */
  get latestShown() {
    const texts = this.boards
      .flatMap(({ revisions }) => revisions)
      .filter((text) => !text.includes('expires'));
    return Math.max(0, ...texts.map((text) => Number(/⏱️ .*<t:(\d+):R>/.exec(text)?.[1] ?? 0) * SECOND));
  }

  private get roundId() {
    const { wins_0, wins_1, draws } = this.stored;
    return `1:throw:${this.game}:${wins_0 + wins_1 + draws + 1}:`;
  }

  judge() {
    const { ending, winner, ended_at, wins_0, wins_1, is_timed, contest } = this.stored;
    if (!BY_THE_CLOCK.includes(ending)) return;
    const check = (found: unknown, rule: string) =>
      expect(found, `${rule} (${this.setting}: ${this.told.join(', ')}; ${ending})`);
    check(ended_at, 'Nobody runs out of time earlier than a board said').toBeGreaterThanOrEqual(
      this.latestShown,
    );
    const leader = Number(wins_1 > wins_0);
    if (wins_0 === wins_1 || winner === leader) return;
    const { person } = this.players[leader];
    if (this.setting.includes('user install')) {
      // There the bot learns of a removal only while a token lasts.
      check(this.wasToldOfRemoval, 'A leader whose board is known to be gone does not lose').toBe(false);
      return;
    }
    check(this.hadBoard, 'A leader who does not win had a board to press').toBe(true);
    const pingedAt = Math.max(
      ...this.boards
        .filter(({ pinged, createdAt }) => pinged.includes(person.id) && createdAt < ended_at)
        .map(({ createdAt }) => createdAt),
    );
    if (contest === 'duel' && !is_timed) {
      check(pingedAt, 'A leader who had a day was pinged').toBeGreaterThanOrEqual(
        this.threwAt.get(person) ?? 0,
      );
      check(ended_at - pingedAt, 'Their day began with the ping').toBeGreaterThanOrEqual(DAY);
    }
  }
}

test.each(Array.from({ length: SEEDS }, (_, index) => index + 1))(
  'nobody loses on time early, and the one behind gains nothing by removing a message or a channel (seed %i)',
  async (seed) => {
    const harness = await startHarness();
    harness.expectedRefusals = [10003, 10008, 40094, 50001, 50013, 160005];
    const dice = new ScriptedRandom(seed);
    const endings: string[] = [];
    for (let count = 0; count < STORIES_PER_SEED; count++) {
      const story = new Story(harness, dice, SETTINGS[count % SETTINGS.length]);
      await story.begin();
      for (let step = 0; step < STEPS && !story.stored.ending; step++) {
        story.look();
        await story.step();
      }
      await story.pass(15 * DAY);
      story.look();
      expect(story.stored.ending, 'Left alone, a match ends').not.toBeNull();
      story.judge();
      endings.push(story.stored.ending);
    }
    expect(endings.filter((ending) => BY_THE_CLOCK.includes(ending)).length).toBeGreaterThan(
      STORIES_PER_SEED / 2,
    );
  },
);
