import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import { startBot } from '../bot.ts';
import { startStandIn } from '../sandbox/index.ts';
import { servePage } from '../sandbox/page/server.ts';
import { SimulatedEntrants } from './simulated-entrants.ts';

const ENTRANTS = ['Alder', 'Birch', 'Cedar', 'Elm', 'Hazel', 'Larch', 'Maple'].map((tree) => `Sim ${tree}`);
const THINKING_MS = 1000;

export interface Demo {
  readonly url: string;
  stop(): Promise<void>;
}

/** The real bot on the stand-in. It reads no settings, so it cannot reach a real token or database. */
export async function startDemo(): Promise<Demo> {
  const discord = await startStandIn({ keepHistory: false });
  discord.botUser.name = 'Throwdown';
  const server = discord.addServer({ name: 'Throwdown demo' });
  const channel = server.addChannel({ name: 'games' });
  const people = ['Ada', 'Ben', 'Cleo'].map((name) => discord.addPerson({ name }));
  for (const owner of people.slice(0, 1)) server.setPermissions(owner, PermissionFlagsBits.ManageGuild);
  const folder = mkdtempSync(join(tmpdir(), 'throwdown-demo-'));
  const bot = await startBot({
    token: discord.token,
    apiUrl: discord.apiUrl,
    databasePath: join(folder, 'demo.db'),
    logLevel: 'error',
  });
  const entrants = new SimulatedEntrants(discord, channel, THINKING_MS);
  const fillLobby = async (): Promise<string> =>
    (await entrants.join(ENTRANTS))
      ? `${ENTRANTS.length} simulated people have joined. Press Join to play too, then Start.`
      : 'Open a lobby with /tournament first.';
  const page = await servePage({
    discord,
    channel,
    people,
    crowd: entrants.people,
    hint: 'Type /play to start, or / to see every command. Ada manages this server.',
    actions: [{ label: 'Fill the lobby', run: fillLobby }],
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
