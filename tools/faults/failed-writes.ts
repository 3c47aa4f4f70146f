import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { gameSubject } from '../../src/store/tables/games.ts';
import { gameOn, readDrawing } from './board-reading.ts';
import { answerTo, ENDINGS } from './endings.ts';
import { type Host, until } from './host.ts';
import { Onlooker } from './onlooker.ts';

/** Under the rate at which one person's presses are refused. */
const PRESS_PAUSE_MS = 40;

export interface FailedWritesReport {
  readonly writesFailed: number;
  readonly tables: readonly string[];
  readonly slowestAnswerMs: number;
}

/** Fails the ending's first write, then its second, and so on until the ending goes through. */
export async function failEachWrite(
  host: Host,
  ending: keyof typeof ENDINGS,
  isFatal: boolean,
): Promise<FailedWritesReport> {
  const run = await host.start();
  const { board, press } = await ENDINGS[ending](host);
  const subject = gameSubject(gameOn(board) ?? 0);
  await until('the board is noted', () =>
    host.read(({ messages }) =>
      messages.slots(subject).some((slot) => messages.find(subject, slot)?.message === board.id),
    ),
  );
  const onlooker = new Onlooker(host);
  const waits: number[] = [];
  try {
    onlooker.layTripwires();
    const before = onlooker.contents();
    for (let nth = 1; ; nth++) {
      await sleep(PRESS_PAUSE_MS);
      onlooker.failWrite(nth, isFatal);
      const pressing = press();
      const answer = await answerTo(pressing);
      if (answer === board) break;
      waits.push((await pressing).answeredAfterMs ?? 0);
      assert(
        answer.onlyFor && /reference/i.test(answer.text),
        `Write ${nth} was answered with: ${answer.text}`,
      );
      assert.deepEqual(onlooker.contents(), before, `Write ${nth} failed, and left something behind.`);
    }
    // The tripwire is left for the first write after the ending.
    onlooker.failWrite(null);
  } finally {
    onlooker.close();
  }
  assert(readDrawing(board.text).isEnded, `The match did not end: ${board.text}`);
  if (ending === 'knockout final')
    await until('a champion is shown', () => host.channel.messages().some(({ text }) => text.includes('🏆')));
  await host.check();
  assert(run.isAlive, `The bot died. ${run.stderr}`);
  const tripped = [...run.log.matchAll(/"message":"tripped on (\w+)"/g)].map(([, table = '']) => table);
  return {
    writesFailed: waits.length,
    tables: [...new Set(tripped.slice(0, waits.length))],
    slowestAnswerMs: Math.max(...waits),
  };
}
