import { join } from 'node:path';
import type { Channel, StandIn } from '../../src/sandbox/index.ts';
import { openStore } from '../../src/store/store.ts';
import { startBotProcess, THROWDOWN } from '../rig/bot-process.ts';
import { AT_ONCE } from '../rig/contest.ts';
import { clickThrough, type Player } from '../rig/crowd.ts';
import { flatOut } from '../rig/load.ts';
import type { Measure } from '../rig/measure.ts';
import type { Usage } from '../rig/probe.ts';

const FEW = 1000;
const MANY = 100_000;
/** Not a round number, so that readings do not fall in step with a cache's turnover. */
const BETWEEN_READINGS = 9 * FEW;

/** The largest heap while many people play and leave half of their games open, over the heap after a few. */
export const measure: Measure = async (folder) => {
  const database = join(folder, 'bench.db');
  const bot = await startBotProcess(THROWDOWN, folder, { DATABASE_PATH: database });
  const channel = bot.discord.addServer({ name: 'Bench' }).addChannel({ name: 'games' });
  const afterMore = async (people: number): Promise<Usage> => {
    for (let played = 0; played < people; played += FEW) await playWave(bot.discord, channel);
    return bot.usage({ holdBack: false, collect: true });
  };
  const few = await afterMore(FEW);
  let [many, peak] = [few, few];
  for (let played = FEW; played < MANY; played += BETWEEN_READINGS) {
    many = await afterMore(BETWEEN_READINGS);
    if (many.heapBytes > peak.heapBytes) peak = many;
  }
  await bot.stop();

  const store = openStore(database);
  const [players, open] = [
    store.audit.players().length,
    store.deadlines.due('idle', Infinity, { ids: [], count: 1 }, MANY).length,
  ];
  store.close();
  if (players !== MANY || open !== MANY / 2)
    throw new Error(`${players} people played, and ${open} games are open.`);
  console.table({
    [`${FEW} people`]: inMegabytes(few),
    'at the peak': inMegabytes(peak),
    [`${MANY} people`]: inMegabytes(many),
  });
  return [{ label: 'Peak heap with many over few', ratio: peak.heapBytes / few.heapBytes, atMost: 1.5 }];
};

/**
 * Newcomers each start a game of one round or two, and only then all play a round. A click that overtook
 * the answer to its own /play, as no person's does, would cost an edit, and those queue at 50 a second.
 */
async function playWave(discord: StandIn, channel: Channel): Promise<void> {
  const wave: Player[] = [];
  await flatOut(FEW, AT_ONCE, async (turn) => {
    const person = discord.addPerson({ name: `Player ${turn}` });
    const { message } = await discord.run(person, channel, 'play', { rounds: 1 + (turn % 2) });
    if (!message) throw new Error('/play was not answered.');
    wave.push({ person, board: message, clicks: 0 });
  });
  await clickThrough(discord, wave, { times: 1, atOnce: AT_ONCE });
}

function inMegabytes({ heapBytes, residentBytes }: Usage): object {
  return { 'heap MB': Number((heapBytes / 1e6).toFixed(1)), 'resident MB': Math.round(residentBytes / 1e6) };
}
