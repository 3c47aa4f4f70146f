import { setTimeout as sleep } from 'node:timers/promises';
import type { Exchange } from '../../src/sandbox/index.ts';

/** Takes `count` turns as fast as they are answered, `atOnce` at a time. */
export async function flatOut(
  count: number,
  atOnce: number,
  act: (turn: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  await Promise.all(
    Array.from({ length: atOnce }, async () => {
      while (next < count) await act(next++);
    }),
  );
}

/** Acts on a fixed beat, whether or not earlier acts have been answered, and notes how long each took. */
export async function steadily(
  perSecond: number,
  seconds: number,
  times: number[],
  act: (turn: number) => Promise<Exchange>,
): Promise<void> {
  const start = performance.now();
  const answers: Promise<void>[] = [];
  for (let turn = 0; turn < perSecond * seconds; turn++) {
    const due = start + (turn * 1000) / perSecond;
    if (due > performance.now()) await sleep(due - performance.now());
    // Timed from the beat, so that a late start hides no waiting.
    const asked = Math.min(due, performance.now());
    answers.push(
      act(turn).then(({ unanswered }) => void times.push(unanswered ? Infinity : performance.now() - asked)),
    );
  }
  await Promise.all(answers);
  if (times.includes(Infinity)) throw new Error('An interaction was not answered.');
}
