import { join } from 'node:path';
import { type Writing, write } from '../../src/app/app.ts';
import { advance } from '../../src/app/games/advance.ts';
import { createSolo } from '../../src/app/games/start.ts';
import type { Computer, Game } from '../../src/match/game.ts';
import { randomThrow } from '../../src/opponents/random.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { startBotProcess, startQuickStandIn, THROWDOWN } from '../rig/bot-process.ts';
import { type Contender, costRatios, interleave, runSlice, summary } from '../rig/contest.ts';
import type { Player } from '../rig/crowd.ts';
import { type Measure, median } from '../rig/measure.ts';
import { offlineApp } from '../rig/offline-app.ts';

const PEOPLE = 200;
const WARM_UP_CLICKS = 30;
const TURNS = 10;
const CLICKS_PER_TURN = 4;

/** CPU per click against the reader, early and late in a game, over one against the random computer. */
export const measure: Measure = async (folder) => {
  const random = await prepare(folder, 'random', 10);
  const early = await prepare(folder, 'reader', 10);
  const late = await prepare(folder, 'reader', 1000);
  await interleave([random, early, late], TURNS, CLICKS_PER_TURN);
  await Promise.all([random, early, late].map(({ bot }) => bot.stop()));
  console.table({
    Random: summary(random),
    'Reader from round 10': summary(early),
    'Reader from round 1,000': summary(late),
  });
  return [
    { label: 'Reader from round 10, over random', ratio: median(costRatios(early, random)), atMost: 2 },
    { label: 'Reader from round 1,000, over random', ratio: median(costRatios(late, random)), atMost: 2 },
  ];
};

/** The bot warms up on other people, so that the crowd's games stay at their round. */
async function prepare(folder: string, computer: Computer, round: number): Promise<Contender> {
  const database = join(folder, `${computer}-${round}.db`);
  const discord = await startQuickStandIn();
  const server = discord.addServer({ name: 'Bench' });
  const channel = server.addChannel({ name: 'games' });
  const people = Array.from({ length: 2 * PEOPLE }, (_, index) =>
    discord.addPerson({ name: `Player ${index}` }),
  );

  const app = offlineApp(database);
  for (const [index, { id: userId, name, username }] of people.entries()) {
    const actor = { userId, name, username, server: server.id, channel: channel.id, isAlone: false };
    const terms = { rules: CLASSIC, length: { kind: 'open' }, computer, isPrivate: false } as const;
    await write(app, (app) => playUntil(app, createSolo(app, actor, terms), index < PEOPLE ? round : 1));
  }
  app.store.close();

  const bot = await startBotProcess(THROWDOWN, folder, { DATABASE_PATH: database }, discord);
  const players: Player[] = [];
  for (const person of people) {
    const { message } = await discord.run(person, channel, 'resume');
    if (!message) throw new Error('/resume was not answered.');
    players.push({ person, board: message, clicks: 0 });
  }
  await runSlice({ bot, crowd: players.slice(PEOPLE), slices: [] }, WARM_UP_CLICKS);
  return { bot, crowd: players.slice(0, PEOPLE), slices: [] };
}

function playUntil(app: Writing, first: Game, until: number): void {
  let game = first;
  for (let round = 1; round < until; round++) {
    const next = advance(app, game, {
      kind: 'throw',
      seat: 0,
      round,
      choice: randomThrow(CLASSIC, app.random),
    });
    if (typeof next === 'string') throw new Error(`A seeded throw was refused: ${next}.`);
    game = next;
  }
}
