import assert from 'node:assert/strict';
import { beats } from '../../src/rules/rule-set.ts';
import type { Exchange, Message, Person } from '../../src/sandbox/index.ts';
import { gameOn, THROWS } from './board-reading.ts';
import { type Host, until } from './host.ts';

/** A match that one more press ends. */
export interface Brink {
  readonly board: Message;
  press(): Promise<Exchange>;
}

const LONG_CLOCK = 600;

export const ENDINGS = {
  solo: (host: Host): Promise<Brink> => soloBrink(host, 'random'),
  reader: (host: Host): Promise<Brink> => soloBrink(host, 'reader'),
  'rated duel': duelBrink,
  'knockout final': finalBrink,
};

export async function answerTo(acting: Promise<Exchange>): Promise<Message> {
  const { message } = await acting;
  assert(message, 'No answer came inside Discord’s 3 seconds.');
  return message;
}

function pair({ discord }: Host): [Person, Person] {
  return [discord.addPerson({ name: 'Ada' }), discord.addPerson({ name: 'Ben' })];
}

/** Peeks at the sealed throw, since a draw would not end the match. */
async function soloBrink(host: Host, computer: string): Promise<Brink> {
  const { discord, channel } = host;
  const [ada] = pair(host);
  const board = await answerTo(discord.run(ada, channel, 'best-of', { n: 1, computer }));
  const match = host.read(({ games }) => games.find(gameOn(board) ?? 0)?.match);
  const winning = THROWS.find(
    (label) => match && beats(match.rules, label.toLowerCase(), match.locked[1] ?? ''),
  );
  return { board, press: () => discord.press(ada, board, winning ?? '') };
}

async function duelBrink(host: Host, seconds: number = LONG_CLOCK): Promise<Brink> {
  const { discord, channel } = host;
  const [ada, ben] = pair(host);
  const board = await answerTo(discord.run(ada, channel, 'best-of', { n: 1, opponent: ben, seconds }));
  // A draw comes first, since the first round lasts at least a minute.
  for (const person of [ben, ada, ada]) await discord.press(person, board, 'Rock');
  return { board, press: () => discord.press(ben, board, 'Paper') };
}

async function finalBrink(host: Host): Promise<Brink> {
  const { discord, channel } = host;
  const [ada, ben] = pair(host);
  const tournament = await answerTo(
    discord.run(ada, channel, 'tournament', { 'best-of': 1, seconds: LONG_CLOCK }),
  );
  for (const person of [ada, ben]) await discord.press(person, tournament, 'Join');
  await discord.press(ada, tournament, 'Start');
  const isTheFinal = (message: Message): boolean =>
    host.read(({ games }) => games.find(gameOn(message) ?? 0)?.match.contest === 'knockout');
  const findBoard = (): Message | undefined => channel.messages().find(isTheFinal);
  await until('the final has its board', () => findBoard() !== undefined);
  const board = findBoard();
  assert(board);
  await discord.press(ada, board, 'Rock');
  return { board, press: () => discord.press(ben, board, 'Paper') };
}
