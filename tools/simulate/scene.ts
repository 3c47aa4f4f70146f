import { setImmediate as nextTurn } from 'node:timers/promises';
import { HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import type { Channel, Exchange, Message, Person, StandIn } from '../../src/sandbox/index.ts';
import { SeededRandom } from '../reader/seeded-random.ts';
import type { Dice } from './dice.ts';
import { Host } from './host.ts';
import type { SteppedClock } from './stepped-clock.ts';
import { isReachable, Town } from './town.ts';

/** The bot's hourly chores get at least this many turns. */
const LONGEST_JUMP = 12 * HOUR;
/** For the bot to notice that an outage is over. */
const RECOVERY = 2 * MINUTE;
/** For the bot to try again where it has been refused too often. */
const WARINESS = 4 * MINUTE;

export interface Act {
  readonly person: Person;
  readonly channel: Channel;
  /** A command with its subcommand, or a kind of button. */
  readonly name: string;
  readonly buttonId?: string;
  readonly pressed?: Message;
}

/** What a message showed after one write. */
export interface Write {
  readonly message: Message;
  readonly text: string;
  readonly at: number;
}

/** What has happened since the last step: an act, an accident or a move of the clock. */
export interface Step {
  readonly act: Act | null;
  readonly answer: Exchange | null;
  readonly writes: readonly Write[];
  readonly requests: StandIn['requests'];
  readonly refusals: StandIn['refusals'];
}

/** Something that is wrong for a while. With `isOutage`, the bot cannot work properly meanwhile. */
interface Spell {
  readonly name: string;
  readonly until: number;
  readonly isOutage: boolean;
  end(): unknown;
}

/** One run: the town, the bot, the passing of time, and the story so far. */
export class Scene {
  readonly town: Town;
  readonly host: Host;
  readonly story: string[] = [];
  readonly reached = new Set<string>();
  readonly outages: { from: number; to: number }[] = [];
  /** The subject and slot of each message that has been stored for a server. */
  readonly subjects = new Map<string, { subject: string; slot: string }>();
  readonly latestWrites = new Map<Message, Write>();
  readonly spells = new Set<Spell>();
  restoredAt = 0;
  publicPosts: Message[] = [];
  onStep: (step: Step) => Promise<void> | void = () => {};
  private readonly closedUntil = new Map<Channel, number>();
  private readonly revisionsSeen = new WeakMap<Message, number>();
  private readonly writes: Write[] = [];

  constructor(
    readonly discord: StandIn,
    readonly clock: SteppedClock,
    readonly dice: Dice,
  ) {
    this.town = new Town(discord, dice);
    this.host = new Host(discord, clock, new SeededRandom(-dice.seed));
    discord.onChange((channel) => this.noteWrites(channel));
  }

  get now(): number {
    return this.clock.time;
  }

  get isInOutage(): boolean {
    return [...this.spells].some(({ isOutage }) => isOutage);
  }

  /** The bot works, and has nothing left to try again. */
  get isAtRest(): boolean {
    return !this.hadOutage(this.now - RECOVERY, this.now) && this.clock.nextTimer === Infinity;
  }

  hadOutage(from: number, to: number): boolean {
    return this.outages.some((outage) => outage.from <= to && outage.to >= from);
  }

  /** Whether the bot could reach the channel at all times since then. */
  wasReachable(channel: Channel, since: number): boolean {
    return isReachable(channel) && !channel.archived && (this.closedUntil.get(channel) ?? 0) < since;
  }

  tell(sentence: string): void {
    this.story.push(`${new Date(this.now).toISOString().slice(5, 19).replace('T', ' ')}  ${sentence}`);
  }

  cast(spell: Omit<Spell, 'until'>, length: number): void {
    this.spells.add({ ...spell, until: this.now + length });
    if (spell.isOutage) this.outages.push({ from: this.now, to: this.now + length });
  }

  /** It does not wait for the answer, which may never come, but for the bot to be done. */
  async perform(act: Act, details: string, send: () => Promise<Exchange>): Promise<Exchange> {
    const { bot } = this.host;
    if (!bot) throw new Error('Nobody acts while the bot is stopped.');
    const received = bot.status().interactions;
    void send();
    const answer = this.discord.latestExchange as Exchange;
    while (bot.status().interactions === received) await nextTurn();
    await bot.idle();
    const said =
      answer.message?.text.replace(/\s+/g, ' ').slice(0, 110) ?? (answer.unanswered ? 'no answer' : '…');
    this.tell(`${act.person.name} in ${act.channel.name}: ${details} → ${said}`);
    this.reached.add(act.name);
    await this.endStep(act, answer);
    return answer;
  }

  /** It stops wherever the bot has something to do, as real time would, and for good once `isOver` holds. */
  async pass(length: number, isOver = (): boolean => false): Promise<void> {
    const end = this.now + length;
    while (this.now < end && !isOver()) {
      this.noteClosedChannels();
      this.clock.moveTo(Math.min(end, this.nextStop()));
      await this.host.bot?.idle();
      await this.endStep();
      for (const spell of this.spells) if (spell.until <= this.now) await this.endSpell(spell);
    }
  }

  async endSpell(spell: Spell): Promise<void> {
    if (!this.spells.delete(spell)) return;
    this.tell(`It is over that ${spell.name}.`);
    await spell.end();
  }

  async endStep(act: Act | null = null, answer: Exchange | null = null): Promise<void> {
    if (!this.host.bot) return;
    const { requests, refusals } = this.discord;
    const sql =
      'SELECT message, subject, slot FROM messages WHERE message IS NOT NULL AND server != ? AND slot NOT GLOB ?';
    for (const row of this.host.query<Record<'message' | 'subject' | 'slot', string>>(sql, '', 'leftover-*'))
      this.subjects.set(row.message, row);
    this.noteClosedChannels();
    const writes = this.writes.splice(0);
    await this.onStep({ act, answer, writes, requests: requests.splice(0), refusals: refusals.splice(0) });
  }

  private nextStop(): number {
    const { now } = this;
    const spellsEnd = Math.min(...[...this.spells].map(({ until }) => until));
    if (!this.host.bot) return spellsEnd;
    const sql = 'SELECT min(wake_at) AS at FROM deadlines UNION ALL SELECT min(due_at) FROM role_checks';
    // What is overdue is looked at ever more rarely.
    const stored = this.host
      .query<{ at: number | null }>(sql)
      .map(({ at }) => (at === null ? Infinity : Math.max(at, now + SECOND, now + (now - at) / 2)));
    const recovery = this.outages.map(({ to }) =>
      to <= now && now < to + RECOVERY ? now + 2 * SECOND + (now - to) : Infinity,
    );
    // In a long outage the bot does little but wait, and so may be late.
    const outageSince = Math.min(now, ...this.outages.flatMap(({ from, to }) => (to > now ? from : [])));
    const timer = Math.max(this.clock.nextTimer, now + (now - outageSince) / 20);
    return Math.round(Math.min(spellsEnd, timer, now + LONGEST_JUMP, ...stored, ...recovery));
  }

  private noteClosedChannels(): void {
    for (const channel of this.town.channels)
      if (!isReachable(channel) || channel.archived) this.closedUntil.set(channel, this.now + WARINESS);
  }

  private noteWrites(channel: Channel): void {
    for (const message of channel.messagesById.values()) {
      const seen = this.revisionsSeen.get(message);
      if (seen === message.revisions.length) continue;
      if (seen === undefined && !message.onlyFor) this.publicPosts.push(message);
      this.revisionsSeen.set(message, message.revisions.length);
      const write = { message, text: message.text, at: this.now };
      this.writes.push(write);
      this.latestWrites.set(message, write);
    }
  }
}
