import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PermissionFlagsBits } from 'discord-api-types/v10';
import { write } from '../../src/app/app.ts';
import { DAY, MINUTE, systemClock } from '../../src/app/process/clock.ts';
import type { Player } from '../../src/match/game.ts';
import { openStore } from '../../src/store/store.ts';
import { startBotProcess, startQuickStandIn, THROWDOWN } from '../rig/bot-process.ts';
import { gatherCrowd } from '../rig/crowd.ts';
import { playDuel } from '../rig/history.ts';
import { flatOut } from '../rig/load.ts';
import type { Measure } from '../rig/measure.ts';
import { offlineApp } from '../rig/offline-app.ts';

const RATED = 100_000;
const FARMED = 100_000;
const REGULARS = 200;
const CLICK_EVERY_MS = 20;

/** The slowest answer while a referee's void replays a long history, over Discord's 3 seconds. */
export const measure: Measure = async (folder) => {
  const database = join(folder, 'bench.db');
  const discord = await startQuickStandIn();
  const server = discord.addServer({ name: 'Old' });
  const [player, other] = [discord.addPerson({ name: 'Farmer' }), discord.addPerson({ name: 'Friend' })];
  server.setPermissions(player, PermissionFlagsBits.ManageGuild);
  await seed(database, server.id, [player.id, other.id]);

  const store = openStore(database);
  const bot = await startBotProcess(THROWDOWN, folder, { DATABASE_PATH: database }, discord);
  const crowd = await gatherCrowd(discord, 100);
  const started = performance.now();
  const voiding = discord.run(player, server.addChannel({ name: 'mods' }), 'referee void-pair', {
    player,
    other,
    period: 'all',
  });
  const answers = [voiding];
  let isVoided = false;
  void voiding.then(() => {
    isVoided = true;
  });
  while (!isVoided || store.repairs.servers().length > 0) {
    const next = crowd[answers.length % crowd.length];
    if (next) answers.push(discord.press(next.person, next.board, 'Rock'));
    await sleep(CLICK_EVERY_MS);
  }
  const seconds = (performance.now() - started) / 1000;
  const waits = (await Promise.all(answers)).map(({ answeredAfterMs }) => answeredAfterMs ?? Infinity);
  console.log((await voiding).message?.text);
  console.log(
    `${waits.length - 1} clicks in ${seconds.toFixed(0)} s; the slowest answer took ${Math.max(...waits)} ms.`,
  );
  store.close();
  await bot.stop();
  return [{ label: 'Slowest answer over 3 seconds', ratio: Math.max(...waits) / 3000, atMost: 1 }];
};

/** One pair's farmed duels, then the rated duels of everyone else, all played by the real use cases. */
async function seed(database: string, server: string, farmers: readonly [string, string]): Promise<void> {
  let time = Date.now() - 300 * DAY;
  const app = offlineApp(database, { ...systemClock, now: () => time, monotonic: () => time });
  const enrol = (userId: string): Player =>
    app.store.players.enrol(server, { userId, name: `Player ${userId}`, username: `user${userId}` });
  await flatOut(FARMED + RATED, 200, (duel) =>
    write(app, (app) => {
      const one = duel % REGULARS;
      const other = (one + 1 + (Math.floor(duel / REGULARS) % (REGULARS - 1))) % REGULARS;
      const [winner, loser] = duel < FARMED ? farmers : [String(one), String(other)];
      time += MINUTE;
      playDuel(app, server, enrol(winner), enrol(loser));
    }),
  );
  app.store.close();
}
