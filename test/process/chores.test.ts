import { expect, test } from 'vitest';
import { Chores } from '../../src/app/process/chores.ts';
import { MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { Tasks } from '../../src/app/process/tasks.ts';
import { createLog } from '../../src/log.ts';
import { ManualClock } from '../support/manual-clock.ts';

function startChores() {
  const clock = new ManualClock();
  const stalls: number[] = [];
  const chores = new Chores(clock, new Tasks(createLog('silent')), (since) => stalls.push(since));
  const beat = async (times: number) => {
    for (let count = 0; count < times; count++) {
      await new Promise(setImmediate);
      clock.advance(SECOND);
    }
  };
  return { clock, chores, stalls, beat };
}

test('each chore keeps its own period, whether another hangs or fails, until all are stopped', async () => {
  const { chores, beat } = startChores();
  const runs = { hanging: 0, failing: 0, rare: 0 };
  void chores.repeat(SECOND, () => new Promise(() => runs.hanging++));
  void chores.repeat(SECOND, () => Promise.reject(new Error(`Failure ${runs.failing++}`)));
  void chores.repeat(MINUTE, () => runs.rare++);
  await beat(120);
  chores.stop();
  await beat(60);
  expect(runs).toEqual({ hanging: 1, failing: 121, rare: 3 });
});

test('a beat that comes very late says since when the process stood still', async () => {
  const { clock, chores, stalls } = startChores();
  await chores.repeat(SECOND, () => {});
  const since = clock.time;
  clock.stall(2 * SECOND);
  clock.stall(MINUTE);
  expect(stalls).toEqual([since + 2 * SECOND]);
});
