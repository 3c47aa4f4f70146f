import { SECOND } from '../../src/app/process/clock.ts';
import type { Channel } from '../../src/sandbox/index.ts';
import { buttonKeys } from './catalogue.ts';
import type { Harness, Member } from './harness.ts';

/** A timed best-of-5 in which Ada leads 2–0, Ben has thrown, and she has 60 seconds. */
export async function duelAwaitingLeader(harness: Harness, channel: Channel = harness.channel) {
  const [ada, ben] = [harness.ada.in(channel), harness.ben.in(channel)];
  const board = await harness.duel(ada, ben, { n: 5, seconds: 60 });
  for (const _ of [1, 2]) await harness.round(board, ada, ben);
  return ben.press(board, 'throw.rock');
}

/** The one public board in a channel, which may have taken the place of an earlier one. */
export function onlyBoard(channel: Channel) {
  const boards = channel.messages().filter((message) => buttonKeys(message).includes('button.rules'));
  if (boards.length !== 1) throw new Error(`${boards.length} boards are in the channel.`);
  return boards[0];
}

export const idsOf = (...members: Member[]) => members.map(({ person }) => person.id);

/** Lets every sweep in that time happen, where `pass` jumps to the last. */
export async function passSeconds(harness: Harness, seconds: number) {
  for (let second = 0; second < seconds; second++) await harness.pass(SECOND);
}

export const endings = (harness: Harness) =>
  harness
    .query<{ ending: string | null }>('SELECT ending FROM games ORDER BY id')
    .map(({ ending }) => ending);
