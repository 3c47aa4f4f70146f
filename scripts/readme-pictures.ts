// Remakes the README's pictures: simulated people play the real bot on the stand-in, from a fixed seed.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { HOUR, SECOND } from '../src/app/process/clock.ts';
import { startBot } from '../src/bot.ts';
import { pick } from '../src/opponents/random.ts';
import { packagePath } from '../src/package-path.ts';
import { type Exchange, type Message, type Person, startStandIn } from '../src/sandbox/index.ts';
import { ManualClock } from '../test/support/manual-clock.ts';
import { ScriptedRandom } from '../test/support/scripted-random.ts';

const NAMES = ['Alder', 'Birch', 'Cedar', 'Maple', 'Larch', 'さくら'];
const THROWS = ['Rock', 'Rock', 'Paper', 'Scissors'];

const clock = new ManualClock();
const random = new ScriptedRandom(3);
const discord = await startStandIn({ now: clock.now });
const channel = discord.addServer({ name: 'Simulation' }).addChannel({ name: 'games' });
const hero = discord.addPerson({ name: 'Hazel' });
const rivals = NAMES.map((name) => discord.addPerson({ name }));
const people = [hero, ...rivals];
const folder = mkdtempSync(join(tmpdir(), 'throwdown-pictures-'));
const { token, apiUrl } = discord;
const bot = await startBot(
  { token, apiUrl, databasePath: join(folder, 'play.db'), logLevel: 'error' },
  { clock, random },
);

async function pass(time: number): Promise<void> {
  clock.advance(time);
  await bot.idle();
}

async function answer(act: Promise<Exchange>): Promise<Message> {
  const { message } = await act;
  await bot.idle();
  if (!message) throw new Error('The bot did not answer.');
  return message;
}

async function playOut(seats: (readonly [Person, Message])[]): Promise<void> {
  while (seats[0]?.[1].buttons.some(({ label }) => label === 'Rock')) {
    for (const [person, board] of seats) await answer(discord.press(person, board, pick(THROWS, random)));
    clock.time += SECOND;
  }
}

async function playDuels(count: number): Promise<void> {
  for (let duel = 0; duel < count; duel++) {
    const opponent = pick(rivals, random);
    const board = await answer(discord.run(hero, channel, 'best-of', { n: 3, opponent }));
    await playOut([hero, opponent].map((person) => [person, board] as const));
    await pass(6 * HOUR);
  }
}

async function playKnockout(): Promise<Message | undefined> {
  const lobby = await answer(discord.run(hero, channel, 'tournament', { title: 'Friday Cup' }));
  for (const person of people) await answer(discord.press(person, lobby, 'Join'));
  await answer(discord.press(hero, lobby, 'Start'));
  for (;;) {
    await pass(2 * SECOND);
    // The tournament's own message, or the final's board, lies below each call.
    const latest = channel
      .messages()
      .findLast(({ pinged, attachments }) => pinged.length + attachments.length > 0);
    if (!latest?.pinged.length) return latest;
    const called = latest.pinged.flatMap((id) => people.find((person) => person.id === id) ?? []);
    while (called.length > 0) {
      const seats: [Person, Message][] = [];
      for (const person of called.splice(0, 2))
        seats.push([person, await answer(discord.press(person, latest, 'My match'))]);
      await playOut(seats);
    }
  }
}

function save(name: string, message: Message | undefined): void {
  const [picture] = message?.attachments ?? [];
  if (!picture) throw new Error(`The bot sent no ${name}.`);
  writeFileSync(packagePath('docs', 'images', name), picture.data);
}

try {
  await playOut([[hero, await answer(discord.run(hero, channel, 'play', { rounds: 80 }))]]);
  await playDuels(30);
  save('bracket.png', await playKnockout());
  save('stats.png', await answer(discord.run(hero, channel, 'stats', { public: true })));
} finally {
  await bot.close();
  await discord.close();
  rmSync(folder, { recursive: true });
}
