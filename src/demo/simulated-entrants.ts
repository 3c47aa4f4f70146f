import { setTimeout as sleep } from 'node:timers/promises';
import { secureRandom } from '../app/process/secure-random.ts';
import { type ButtonKind, parseButtonId } from '../discord/button-id.ts';
import { ENGLISH } from '../i18n/language.ts';
import { pick } from '../opponents/random.ts';
import type { Channel, Exchange, Message, Person, StandIn } from '../sandbox/index.ts';

const LOOK_EVERY_MS = 250;

/** People who watch a channel of the stand-in and play in its tournaments. To the bot they are like anyone else. */
export class SimulatedEntrants {
  readonly people: Person[] = [];
  /** While false, nobody presses anything. */
  isAwake = true;
  onPress: (exchange: Promise<Exchange>) => void = () => {};
  private readonly done = new Set<string>();
  private readonly timer = setInterval(() => this.look(), LOOK_EVERY_MS);

  constructor(
    private readonly discord: StandIn,
    private readonly channel: Channel,
    private readonly thinkingMs: number,
  ) {}

  /** Has one person for each name join the newest lobby. False if there is none. */
  async join(names: readonly string[]): Promise<boolean> {
    const lobby = this.channel.messages().findLast((message) => idsOf(message, 'join').length > 0);
    if (!lobby) return false;
    const joining = names.map((name) => {
      const known = this.people.find((person) => person.name === name);
      const person = known ?? this.discord.addPerson({ name });
      if (!known) this.people.push(person);
      return this.press(person, lobby, idsOf(lobby, 'join'));
    });
    await Promise.all(joining);
    return true;
  }

  stop(): void {
    this.isAwake = false;
    clearInterval(this.timer);
  }

  private look(): void {
    if (!this.isAwake) return;
    for (const person of this.people) {
      for (const message of this.channel.messages(person)) {
        const isCalled = message.pinged.includes(person.id);
        const kind = message.onlyFor ? 'throw' : isCalled ? 'my-match' : 'house';
        void this.pressOnce(person, message, idsOf(message, kind));
      }
    }
  }

  private async pressOnce(person: Person, message: Message, ids: string[]): Promise<void> {
    if (ids[0] === undefined) return;
    const id = parseButtonId(ids[0]);
    // They throw once in a last standing's round, even if its board is posted again. Other buttons are pressed once per message.
    const chance = `${person.id} ${ids[0]} ${id.kind === 'house' ? '' : message.id}`;
    const outOfTournament = `${person.id} ${'tournament' in id ? id.tournament : message.id}`;
    if (this.done.has(chance) || this.done.has(outOfTournament)) return;
    this.done.add(chance);
    await sleep(secureRandom.below(this.thinkingMs + 1));
    const exchange = this.isAwake ? await this.press(person, message, ids) : null;
    if (!exchange || exchange.unanswered) this.done.delete(chance);
    else if (exchange.message?.text.startsWith(ENGLISH('fate.out'))) this.done.add(outOfTournament);
  }

  private press(person: Person, message: Message, ids: string[]): Promise<Exchange> {
    const exchange = this.discord.press(person, message, pick(ids, secureRandom), { unchecked: true });
    this.onPress(exchange);
    return exchange;
  }
}

function idsOf({ buttons }: Message, kind: ButtonKind): string[] {
  return buttons.map(({ customId }) => customId).filter((id) => parseButtonId(id).kind === kind);
}
