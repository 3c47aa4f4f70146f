import { join } from 'node:path';
import { statsOf } from '../../src/app/records/stats.ts';
import { EMPTY_TALLY } from '../../src/stats/tally.ts';
import { type BotProcess, FLOOR_BOT, startBotProcess, THROWDOWN } from '../rig/bot-process.ts';
import { type Contender, costRatios, interleave, runSlice, summary } from '../rig/contest.ts';
import { gatherCrowd, type Player } from '../rig/crowd.ts';
import { type Measure, median } from '../rig/measure.ts';
import { offlineApp } from '../rig/offline-app.ts';

/** Each clicks fewer times in the whole run than the 60 that one person may click at once. */
const PEOPLE = 1000;
const WARM_UP_TURNS = 10;
const TURNS_PER_SLICE = 2;
const PAIRS = 20;

/** CPU per click, as a ratio to a bot that only answers. */
export const measure: Measure = async (folder) => {
  const database = join(folder, 'bench.db');
  const throwdown = await warmUp(await startBotProcess(THROWDOWN, folder, { DATABASE_PATH: database }));
  const floor = await warmUp(await startBotProcess(FLOOR_BOT, folder, { BOARD: typicalBoard(throwdown) }));

  await interleave([throwdown, floor], PAIRS, TURNS_PER_SLICE);
  const ratios = costRatios(throwdown, floor);
  await Promise.all([throwdown.bot.stop(), floor.bot.stop()]);
  const rounds = checkRoundsStored(database, throwdown.crowd);

  console.table({ Throwdown: summary(throwdown), Floor: summary(floor) });
  console.log(
    `Boards: ${[throwdown, floor].map((each) => Buffer.byteLength(typicalBoard(each))).join(' and ')} bytes.`,
  );
  console.log(`${rounds} clicks stored ${rounds} rounds, with one request each.`);
  console.log(`Pairs ranged from ${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}.`);
  return [
    {
      label: `CPU per click over the floor's, median of ${PAIRS} pairs`,
      ratio: median(ratios),
      atMost: 1.4,
    },
  ];
};

async function warmUp(bot: BotProcess): Promise<Contender> {
  const contender = { bot, crowd: await gatherCrowd(bot.discord, PEOPLE), slices: [] };
  await runSlice(contender, WARM_UP_TURNS);
  return contender;
}

/** The JSON of the crowd's board of middling size. */
function typicalBoard({ crowd }: Contender): string {
  const boards = crowd.map(({ board }) => JSON.stringify(board.components));
  return boards.toSorted((a, b) => a.length - b.length)[boards.length >> 1] ?? '';
}

function checkRoundsStored(database: string, crowd: readonly Player[]): number {
  const app = offlineApp(database);
  let total = 0;
  for (const { person, board, clicks } of crowd) {
    const viewer = {
      userId: person.id,
      name: person.name,
      username: person.username,
      server: board.channel.server?.id ?? '',
      channel: '',
      isAlone: false,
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
