import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import { startBot } from '../bot.ts';
import { startStandIn } from '../sandbox/index.ts';
import { servePage } from '../sandbox/page/server.ts';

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
  const page = await servePage({
    discord,
    channel,
    people,
    hint: 'Type /play to start, or / to see every command. Ada manages this server.',
  });
  return {
    url: page.url,
    async stop() {
      await page.close();
      await bot.close();
      await discord.close();
      rmSync(folder, { recursive: true });
    },
  };
}
