import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Blockage } from './blockages.ts';
import { readDrawing, showsTimeLeft } from './board-reading.ts';
import { answerTo, ENDINGS } from './endings.ts';
import { type Host, until } from './host.ts';
import { Onlooker } from './onlooker.ts';

const REST_OF_START_UP_MS = 5000;

export interface BlockageReport {
  readonly pressesRefused: number;
  readonly slowestAnswerMs: number;
}

/** People keep pressing for the end of their matches while nothing can be saved. */
export async function blockDuringPlay(
  host: Host,
  blockage: Blockage,
  { blockedMs, clockSeconds }: { blockedMs: number; clockSeconds: number },
): Promise<BlockageReport> {
  const run = await host.start();
  const brinks = await Promise.all(Object.values(ENDINGS).map((approach) => approach(host)));
  const timed = await ENDINGS['rated duel'](host, clockSeconds);
  brinks.push(timed);
  const onlooker = new Onlooker(host);
  const waits: number[] = [];
  try {
    const before = onlooker.contents();
    const lift = blockage.impose(host, run);
    const end = performance.now() + blockedMs;
    do {
      for (const { message, answeredAfterMs } of await Promise.all(brinks.map(({ press }) => press()))) {
        assert.match(message?.text ?? `No answer. ${run.stderr}`, /cannot save right now/);
        waits.push(answeredAfterMs ?? 0);
      }
      await sleep(500);
    } while (performance.now() < end);
    assert.deepEqual(onlooker.contents(), before, 'Something was written.');
    lift();
  } finally {
    onlooker.close();
  }
  await until('the clock starts again', () => showsTimeLeft(timed.board));
  for (const { board, press } of brinks) {
    assert.equal(await answerTo(press()), board);
    assert(readDrawing(board.text).isEnded, `The match did not end: ${board.text}`);
  }
  await host.check();
  assert(run.isAlive, `The bot died. ${run.stderr}`);
  return { pressesRefused: waits.length, slowestAnswerMs: Math.max(...waits) };
}

/**
 * The start-up has to end in one line, which this resolves to, or else tell players that it cannot save.
 * Either way, the game is then played out.
 */
export async function blockStartUp(host: Host, blockage: Blockage, stop: NodeJS.Signals): Promise<string> {
  const first = await host.start();
  const { board, press } = await ENDINGS['rated duel'](host);
  await first.end(stop);
  const lift = blockage.impose(host, null);
  const blocked = host.launch([], blockage.wrapper);
  await until('the bot logs in or gives up', () => !blocked.isAlive || host.discord.identifies > 1);
  if (blocked.isAlive) await Promise.race([sleep(REST_OF_START_UP_MS), blocked.exited]);
  const hasStarted = blocked.isAlive;
  if (hasStarted) assert.match((await answerTo(press())).text, /cannot save right now/);
  else {
    await blocked.exited;
    assert.equal(blocked.child.exitCode, 1);
    assert.match(blocked.stderr, /^throwdown: .*database.*\n$/);
  }
  lift();
  if (!hasStarted) await host.start();
  await press();
  assert(readDrawing(board.text).isEnded, `The match did not end: ${board.text}`);
  await host.check();
  return hasStarted ? 'It started, and recovered.' : blocked.stderr.trim().replace(host.databasePath, 'FILE');
}
