import { ApplicationCommandType } from 'discord-api-types/v10';
import { SECOND } from '../../src/app/process/clock.ts';
import type { OptionDefinition } from '../../src/sandbox/checks/commands.ts';
import type { Button, Channel, Exchange, Message, OptionValues, Person } from '../../src/sandbox/index.ts';
import type { Act, Scene } from './scene.ts';
import { fillForm, fillOptions, waysOf } from './typing.ts';

/** Without some keenness, few games would get to their end. Anything that is not listed counts 1. */
const KEENNESS: Readonly<Record<string, number>> = {
  '/tournament': 6,
  '/best-of': 4,
  '/play': 3,
  '/settings': 2,
  '/privacy delete': 0.6,
  'button throw': 25,
  'button house': 25,
  'button settle-throw': 15,
  'button join': 25,
  'button start': 6,
  'button my-match': 20,
  'button save-rules': 5,
};
/** What a person has on their screen. */
const MESSAGES_IN_VIEW = 5;

export const buttonName = (id: string): string => `button ${id.split(':')[1]}`;

/** The people's acts. They know of commands only what is registered, and of buttons only what they are shown. */
export class Crowd {
  private readonly pressedBefore = new Set<string>();
  private readonly pastPresses: (() => Promise<unknown>)[] = [];
  private latest: (() => Promise<unknown>) | null = null;

  constructor(private readonly scene: Scene) {}

  /** Someone runs a command, and tries again a few times if it leads nowhere. */
  async runAnything(): Promise<void> {
    const { dice, town, discord } = this.scene;
    const channel = dice.weighted(
      town.openChannels,
      (one, index) => (0.1 + dice.liking(one.name)) / (index + 1),
    );
    const [person] = this.castIn(channel, 1);
    if (!person) return;
    const ways = discord
      .commandsFor(person, channel)
      .flatMap(({ name, type, options }) =>
        waysOf(type === ApplicationCommandType.User ? name : `/${name}`, options as OptionDefinition[]),
      );
    if (ways.length === 0) return;
    const [name, options] = dice.weighted(ways, ([way]) => this.keenness(way));
    const act = { person, channel, name };
    for (let tries = 0; tries < (options.length > 0 ? 3 : 1) && this.mayRun(act); tries++) {
      const values = await fillOptions(this.scene, act, options);
      const message = (await this.run(act, values))?.message;
      if (message && !message.onlyFor && dice.chance(0.8)) return this.gatherRound(message, person);
      if (message?.buttons.length) return this.linger(person, channel);
    }
  }

  /** Null if Discord's app would no longer let them. */
  async run(act: Act, values: OptionValues = {}): Promise<Exchange | null> {
    const { discord, dice, town } = this.scene;
    const { person, channel, name } = act;
    const isGone = (value: unknown): boolean => Object(value).deleted === true;
    if (!this.mayRun(act) || Object.values(values).some(isGone)) return null;
    this.latest = () => this.run(act, values);
    const typed = Object.entries(values).map(
      ([option, value]) => ` ${option}:${Object(value).name ?? value}`,
    );
    const answer = await this.scene.perform(act, name + typed.join(''), () =>
      name.startsWith('/')
        ? discord.run(person, channel, name.slice(1), values)
        : discord.runOnUser(person, channel, name, dice.any(town.people)),
    );
    return this.carryOn(act, answer);
  }

  /** A few people play with what a channel has to offer, beginning with those whom the message names. */
  async gatherRound(message: Message, starter?: Person): Promise<void> {
    const { dice, town } = this.scene;
    const { channel, text } = message;
    const named = town.people.filter(({ id, name }) => text.includes(name) || text.includes(id));
    const others = this.castIn(channel, named.length > 1 ? dice.below(2) : dice.any([0, 1, 2, 4, 6]));
    const people = [...new Set([...named, ...others, starter ?? []].flat())];
    for (let count = people.length * dice.any([1, 3, 6, 12]); count > 0; count--)
      await this.pressAnything(dice.any(people), channel);
  }

  /** Somebody scrolls up. */
  async revisit(): Promise<void> {
    const { dice, publicPosts } = this.scene;
    const live = publicPosts.filter(({ deleted, buttons }) => !deleted && buttons.length > 0).slice(-15);
    if (live.length === 0) return;
    const message = dice.any(live);
    for (const person of this.castIn(message.channel, dice.any([1, 3, 5])))
      await this.pressOn(person, message);
  }

  /** A press from a screen that is out of date. */
  async pressLate(): Promise<void> {
    if (this.pastPresses.length > 0) await this.scene.dice.any(this.pastPresses.slice(-40))();
  }

  /** A sore loser does the same thing again and again. */
  async insist(): Promise<void> {
    const { latest } = this;
    for (let count = 0; count < 25; count++) await latest?.();
  }

  async press(person: Person, message: Message, buttonId: string): Promise<Exchange | null> {
    const { channel } = message;
    if (!this.scene.host.bot || !channel.admits(person) || message.deleted) return null;
    const act = { person, channel, name: buttonName(buttonId), buttonId, pressed: message };
    this.latest = () => this.press(person, message, buttonId);
    this.pastPresses.push(this.latest);
    this.pressedBefore.add(`${person.id} ${buttonId}`);
    const answer = await this.scene.perform(act, `presses ${buttonId}`, () =>
      this.scene.discord.press(person, message, buttonId, { unchecked: true }),
    );
    return this.carryOn(act, answer);
  }

  private async linger(person: Person, channel: Channel): Promise<void> {
    for (let count = this.scene.dice.any([0, 1, 2, 4, 12, 35]); count > 0; count--)
      await this.pressAnything(person, channel);
  }

  private async pressAnything(person: Person, channel: Channel): Promise<void> {
    const inView = channel
      .messages(person)
      .filter(({ buttons }) => buttons.some(isPressable))
      .slice(-MESSAGES_IN_VIEW);
    const appeal = (message: Message, index: number): number =>
      2 ** index *
      Math.max(...message.buttons.filter(isPressable).map((button) => this.appealOf(person, button)));
    if (inView.length > 0) await this.pressOn(person, this.scene.dice.weighted(inView, appeal));
  }

  /** A private answer that has buttons of its own is mostly followed up. */
  private async pressOn(person: Person, message: Message): Promise<void> {
    const { dice } = this.scene;
    const buttons = message.buttons.filter(isPressable);
    if (buttons.length === 0) return;
    const alike = ({ customId }: Button): Button[] =>
      buttons.filter((other) => buttonName(other.customId) === buttonName(customId));
    const liked = dice.weighted(buttons, (button) => this.appealOf(person, button) / alike(button).length);
    // Where all pick the first of a kind, rounds are drawn until lots decide.
    const { customId } = (dice.liking('stubbornness') > 1 && dice.chance(0.97) && alike(liked)[0]) || liked;
    const before = message.channel.messages(person).at(-1);
    await this.press(person, message, customId);
    const reply = message.channel.messages(person).at(-1);
    if (reply?.onlyFor && reply !== before && dice.chance(0.7)) await this.pressOn(person, reply);
  }

  private appealOf(person: Person, { customId }: Button): number {
    const isOld = this.pressedBefore.has(`${person.id} ${customId}`);
    return this.keenness(buttonName(customId)) * (isOld ? 0.1 : 1);
  }

  private keenness(name: string): number {
    const keenness = KEENNESS[name] ?? 1;
    return keenness * Math.max(this.scene.dice.liking(name), keenness > 1 ? 0.5 : 0.02);
  }

  /** Fills in a form that has opened, and takes a moment before the next act. */
  private async carryOn(act: Act, answer: Exchange): Promise<Exchange> {
    const { scene } = this;
    const { modal } = answer;
    const last = modal
      ? await scene.perform({ ...act, name: 'form' }, 'sends the form', () =>
          scene.discord.submit(act.person, answer, fillForm(scene, act.person, modal)),
        )
      : answer;
    await scene.pass(scene.dice.any([0.3, 0.3, 1, 2]) * SECOND);
    return last;
  }

  private mayRun({ person, channel, name }: Act): boolean {
    const isListed = (command: { name: string }): boolean =>
      name === command.name || name.split(' ')[0] === `/${command.name}`;
    return channel.admits(person) && this.scene.discord.commandsFor(person, channel).some(isListed);
  }

  /** The first people have the powers, and do the most. */
  private castIn(channel: Channel, count: number): Person[] {
    const { town, dice } = this.scene;
    const present = town.people.filter((person) => channel.admits(person));
    return Array.from({ length: present.length > 0 ? count : 0 }, () =>
      dice.weighted(present, (_, index) => 1 / (index + 2)),
    );
  }
}

function isPressable({ customId, disabled }: Button): boolean {
  return customId !== '' && !disabled;
}
