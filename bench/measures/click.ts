import { join } from 'node:path';
import { createApp } from '../../src/app/app.ts';
import { systemClock } from '../../src/app/clock.ts';
import { secureRandom } from '../../src/app/secure-random.ts';
import { statsOf } from '../../src/app/stats.ts';
import { EMPTY_TALLY } from '../../src/match/outcome.ts';
import { openStore } from '../../src/store/store.ts';
import { type BotProcess, FLOOR_BOT, startBotProcess, THROWDOWN } from '../rig/bot-process.ts';
import { clickThrough, gatherCrowd, type Player } from '../rig/crowd.ts';
import { type Measure, median } from '../rig/measure.ts';

/** Each clicks fewer times in the whole run than the 60 that one person may click at once. */
const PEOPLE = 1000;
const AT_ONCE = 100;
const WARM_UP_TURNS = 10;
const TURNS_PER_SLICE = 2;
const PAIRS = 10;

interface Contender {
  readonly bot: BotProcess;
  readonly crowd: readonly Player[];
  readonly slices: Slice[];
}

interface Slice {
  readonly cpuPerClick: number;
  readonly clicksPerWaking: number;
}

/** CPU per click, as a ratio to a bot that only answers. */
export const measure: Measure = async (folder) => {
  const database = join(folder, 'bench.db');
  const throwdown = await warmUp(await startBotProcess(THROWDOWN, folder, { DATABASE_PATH: database }));
  const floor = await warmUp(await startBotProcess(FLOOR_BOT, folder, { BOARD: typicalBoard(throwdown) }));

  const ratios: number[] = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    for (const contender of pair % 2 ? [floor, throwdown] : [throwdown, floor]) {
      contender.slices.push(await runSlice(contender));
    }
    ratios.push(latestCost(throwdown) / latestCost(floor));
  }
  await Promise.all([throwdown.bot.stop(), floor.bot.stop()]);
  const rounds = checkRoundsStored(database, throwdown.crowd);

  console.table({ Throwdown: summary(throwdown), Floor: summary(floor) });
  console.log(`${rounds} clicks stored ${rounds} rounds, with one request each.`);
  console.log(`Pairs ranged from ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}.`);
  return [
    { label: `CPU per click over the floor's, median of ${PAIRS} pairs`, ratio: median(ratios), atMost: 2.5 },
  ];
};

async function warmUp(bot: BotProcess): Promise<Contender> {
  const contender = { bot, crowd: await gatherCrowd(bot.discord, PEOPLE), slices: [] };
  await runSlice(contender, WARM_UP_TURNS);
  return contender;
}

async function runSlice({ bot, crowd }: Contender, times = TURNS_PER_SLICE): Promise<Slice> {
  const clicks = crowd.length * times;
  const requestsBefore = bot.discord.requestCount;
  const before = await bot.usage({ holdBack: true });
  await clickThrough(bot.discord, crowd, { times, atOnce: AT_ONCE });
  const after = await bot.usage({ holdBack: false });
  const requests = bot.discord.requestCount - requestsBefore;
  if (requests !== clicks) throw new Error(`${clicks} clicks took ${requests} requests.`);

  return {
    cpuPerClick: (after.cpuMs - before.cpuMs) / clicks,
    clicksPerWaking: clicks / (after.pauses - before.pauses),
  };
}

function latestCost({ slices }: Contender): number {
  return slices.at(-1)?.cpuPerClick ?? Number.NaN;
}

/** The JSON of the crowd's board of middling size. */
function typicalBoard({ crowd }: Contender): string {
  const boards = crowd.map(({ board }) => JSON.stringify(board.components));
  return boards.toSorted((a, b) => a.length - b.length)[boards.length >> 1] ?? '';
}

function checkRoundsStored(database: string, crowd: readonly Player[]): number {
  const app = createApp(openStore(database), systemClock, secureRandom);
  let total = 0;
  for (const { person, board, clicks } of crowd) {
    const viewer = {
      userId: person.id,
      name: person.name,
      server: board.channel.server?.id ?? '',
      channel: '',
    };
    const { won, lost, drawn } = statsOf(app, viewer, person.id, false)?.computer.rounds ?? EMPTY_TALLY;
    const rounds = won + lost + drawn;
    if (rounds !== clicks)
      throw new Error(`${person.name} clicked ${clicks} times, but played ${rounds} rounds.`);
    total += rounds;
  }
  app.store.close();
  return total;
}

function summary(contender: Contender): Record<string, number> {
  const typical = (figure: keyof Slice, scale: number): number =>
    Math.round(scale * median(contender.slices.map((slice) => slice[figure])));
  return {
    'CPU µs per click': typical('cpuPerClick', 1000),
    'clicks per waking': typical('clicksPerWaking', 1),
    'board bytes': Buffer.byteLength(typicalBoard(contender)),
  };
}
