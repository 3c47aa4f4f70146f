import { expect, test } from 'vitest';
import { FILE_SIZE_LIMIT, WRITE_LOCK } from '../../tools/faults/blockages.ts';
import { blockDuringPlay } from '../../tools/faults/blocked-storage.ts';
import { failEachWrite } from '../../tools/faults/failed-writes.ts';
import { onHost } from '../../tools/faults/host.ts';
import { killRepeatedly } from '../../tools/faults/kills.ts';
import { sufferOutage } from '../../tools/faults/outages.ts';

// A few of the trials of `npm run faults`. Each throws if anything is lost, half-written or left stuck.

const BLOCKAGES = [
  { name: 'a write lock', blockage: WRITE_LOCK },
  // Only Linux can set another process's limits.
  ...(process.platform === 'linux' ? [{ name: 'a file-size limit', blockage: FILE_SIZE_LIMIT }] : []),
];
const BRIEF_OUTAGE = {
  outageMs: 1000,
  clockSeconds: 600,
  duels: 2,
  knockoutSize: 2,
  standingSize: 2,
  pauseMs: 150,
  seed: 1,
};

test.concurrent('duels and tournaments are played out after Discord has failed', async () => {
  const { games } = await onHost((host) => sufferOutage(host, '500', BRIEF_OUTAGE));
  expect(games).toBeGreaterThan(0);
});

test.concurrent('whatever was shown before a kill is stored, once', async () => {
  const { roundsShown } = await onHost((host) => killRepeatedly(host, 2, 1));
  expect(roundsShown).toBeGreaterThan(0);
});

test.concurrent('each write of a knockout’s ending fails in turn, and leaves nothing behind', async () => {
  const { tables } = await onHost((host) => failEachWrite(host, 'knockout final', false));
  expect(tables).toContain('tournaments');
});

test.concurrent.each(BLOCKAGES)('under $name, players are told and play resumes', async ({ blockage }) => {
  const plan = { blockedMs: 0, clockSeconds: 600 };
  const { pressesRefused } = await onHost((host) => blockDuringPlay(host, blockage, plan));
  expect(pressesRefused).toBeGreaterThan(0);
});
