import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY, HOUR } from '../app/process/clock.ts';
import { startBot } from '../bot.ts';
import { startStandIn } from '../sandbox/index.ts';
import { servePage } from '../sandbox/page/server.ts';
import { FastForward, monthAfter } from './fast-forward.ts';
import { MovableClock } from './movable-clock.ts';
import { addRoles } from './roles.ts';
import { SimulatedEntrants } from './simulated-entrants.ts';

const ENTRANTS = ['Alder', 'Birch', 'Cedar', 'Elm', 'Hazel', 'Larch', 'Maple'].map((tree) => `Sim ${tree}`);
const THINKING_MS = 1000;
/** Discord's usual time from a press to its answer. */
const LATENCY_MS = 250;

export interface Demo {
  readonly url: string;
  stop(): Promise<void>;
}

/** The real bot on the stand-in. It reads no settings, so it cannot reach a real token or database. */
export async function startDemo(): Promise<Demo> {
  const clock = new MovableClock();
  const discord = await startStandIn({ keepHistory: false, now: () => clock.now() });
  discord.botUser.name = 'Throwdown';
  const server = discord.addServer({ name: 'Throwdown demo' });
  const channel = server.addChannel({ name: 'games' });
  const people = ['Ada', 'Ben', 'Cleo'].map((name) => discord.addPerson({ name }));
  addRoles(server, people);
  const folder = mkdtempSync(join(tmpdir(), 'throwdown-demo-'));
  const bot = await startBot(
    {
      token: discord.token,
      apiUrl: discord.apiUrl,
      databasePath: join(folder, 'demo.db'),
      logLevel: 'error',
    },
    { clock },
  );
  discord.latencyMs = LATENCY_MS;
  const entrants = new SimulatedEntrants(discord, channel, THINKING_MS);
  const fillLobby = async (): Promise<string> =>
    (await entrants.join(ENTRANTS))
      ? `${ENTRANTS.length} simulated people have joined. Press Join to play too, then Start, or skip to a scheduled start.`
      : 'Open a lobby with /tournament first.';
  const time = new FastForward(clock, bot, discord);
  const skip = async <Result>(move: () => Promise<Result>): Promise<Result> => {
    entrants.isAwake = false;
    try {
      return await move();
    } finally {
      entrants.isAwake = true;
    }
  };
  const skipToDeadline = async (): Promise<string> =>
    (await skip(() => time.toNextDeadline())) ? 'The next deadline has passed.' : 'Nothing has a deadline.';
  const skipTo = (target: number, status: string): Promise<string> =>
    skip(() => time.to(target)).then(() => status);
  const page = await servePage({
    discord,
    channel,
    people,
    crowd: entrants.people,
    hint: 'Type /play to start, or / to see every command. Ada manages this server.',
    timeAhead: () => clock.ahead,
    actions: [
      { label: 'Fill the lobby', run: fillLobby },
      { label: 'Skip to the next deadline', run: skipToDeadline },
      { label: 'Skip an hour', run: () => skipTo(clock.now() + HOUR, 'An hour has passed.') },
      { label: 'Skip a day', run: () => skipTo(clock.now() + DAY, 'A day has passed.') },
      { label: 'Skip a month', run: () => skipTo(monthAfter(clock.now()), 'A month has passed.') },
    ],
  });
  return {
    url: page.url,
    async stop() {
      entrants.stop();
      await page.close();
      await bot.close();
      await discord.close();
      rmSync(folder, { recursive: true });
    },
  };
}
