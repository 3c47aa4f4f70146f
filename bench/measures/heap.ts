import { join } from 'node:path';
import { InteractionResponseType } from 'discord-api-types/v10';
import type { Channel, StandIn } from '../../src/sandbox/index.ts';
import { openStore } from '../../src/store/store.ts';
import { startBotProcess, THROWDOWN } from '../rig/bot-process.ts';
import { AT_ONCE } from '../rig/contest.ts';
import { flatOut } from '../rig/load.ts';
import type { Measure } from '../rig/measure.ts';
import type { Usage } from '../rig/probe.ts';

const FEW = 1000;
const MANY = 100_000;

/** The heap after many people have played and half of their games are open, over the heap after a few. */
export const measure: Measure = async (folder) => {
  const database = join(folder, 'bench.db');
  const bot = await startBotProcess(THROWDOWN, folder, { DATABASE_PATH: database });
  const channel = bot.discord.addServer({ name: 'Bench' }).addChannel({ name: 'games' });
  const afterMore = async (people: number): Promise<Usage> => {
    await flatOut(people, AT_ONCE, (turn) => playOneRound(bot.discord, channel, turn));
    return bot.usage({ holdBack: false, collect: true });
  };
  const few = await afterMore(FEW);
  const many = await afterMore(MANY - FEW);
  await bot.stop();

  const store = openStore(database);
  const [players, open] = [store.audit.players().length, store.deadlines.due(Infinity, MANY).length];
  store.close();
  if (players !== MANY || open !== MANY / 2)
    throw new Error(`${players} people played, and ${open} games are open.`);
  console.table({ [`${FEW} people`]: inMegabytes(few), [`${MANY} people`]: inMegabytes(many) });
  return [
    { label: 'Heap after many over few', ratio: many.heapBytes / few.heapBytes, atMost: 1.5, aim: 1.1 },
  ];
};

/** A newcomer plays one round, of a game that has either one or two. */
async function playOneRound(discord: StandIn, channel: Channel, turn: number): Promise<void> {
  const person = discord.addPerson({ name: `Player ${turn}` });
  const { message } = await discord.run(person, channel, 'play', { rounds: 1 + (turn % 2) });
  const click = message && (await discord.press(person, message, 'Rock'));
  if (click?.callbackType !== InteractionResponseType.UpdateMessage)
    throw new Error('A round was not played.');
}

function inMegabytes({ heapBytes, residentBytes }: Usage): object {
  return { 'heap MB': Number((heapBytes / 1e6).toFixed(1)), 'resident MB': Math.round(residentBytes / 1e6) };
}
