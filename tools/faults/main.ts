import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/operator-error.ts';
import { FILE_SIZE_LIMIT, FULL_DISK, WRITE_LOCK } from './blockages.ts';
import { blockDuringPlay, blockStartUp } from './blocked-storage.ts';
import { ENDINGS } from './endings.ts';
import { failEachWrite } from './failed-writes.ts';
import { type Host, onHost } from './host.ts';
import { killRepeatedly } from './kills.ts';
import { OUTAGES, type OutageReport, sufferOutage } from './outages.ts';

const KILLS = 200;
/** Both far outlast the shortest clock that a game can have. */
const BLOCKAGE = { blockedMs: 20_000, clockSeconds: 10 };
const OUTAGE = {
  outageMs: 60_000,
  clockSeconds: 10,
  duels: 10,
  knockoutSize: 8,
  standingSize: 20,
  pauseMs: 1000,
};
/** An act may cost its answer and one redrawing, and discord.js tries each four times. */
const MOST_REQUESTS_PER_ACT = 8;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, disk: { type: 'string' } },
});
const seed = Number(values.seed);

async function trial(name: string, run: (host: Host) => Promise<unknown>, folder?: string): Promise<void> {
  try {
    console.log(`passed  ${name}  ${JSON.stringify(await onHost(run, folder))}`);
  } catch (error) {
    console.log(`FAILED  ${name}  ${messageOf(error)}`);
    process.exitCode = 1;
  }
}

async function outage(host: Host, name: keyof typeof OUTAGES): Promise<OutageReport> {
  const report = await sufferOutage(host, name, { ...OUTAGE, seed });
  assert(report.requests <= MOST_REQUESTS_PER_ACT * report.acts, `A flood: ${JSON.stringify(report)}`);
  return report;
}

const keysOf = <T extends object>(table: T): (keyof T)[] => Object.keys(table) as (keyof T)[];

const PARTS = new Map<string, () => Promise<unknown>>(
  Object.entries({
    kills: () => trial('kills', (host) => killRepeatedly(host, KILLS, seed)),

    async writes() {
      for (const ending of keysOf(ENDINGS)) {
        await trial(`${ending}, a statement fails`, (host) => failEachWrite(host, ending, false));
        await trial(`${ending}, the transaction fails`, (host) => failEachWrite(host, ending, true));
      }
    },

    async storage() {
      const blockages = [
        { name: 'write lock', blockage: WRITE_LOCK },
        { name: 'file-size limit', blockage: FILE_SIZE_LIMIT },
        ...(values.disk ? [{ name: 'full disk', blockage: FULL_DISK, folder: values.disk }] : []),
      ];
      for (const { name, blockage, folder } of blockages) {
        await trial(`${name} during play`, (host) => blockDuringPlay(host, blockage, BLOCKAGE), folder);
        for (const stop of ['SIGTERM', 'SIGKILL'] as const)
          await trial(
            `${name} at a start after ${stop}`,
            (host) => blockStartUp(host, blockage, stop),
            folder,
          );
      }
    },

    outages: () => Promise.all(keysOf(OUTAGES).map((name) => trial(name, (host) => outage(host, name)))),
  }),
);

if (!Number.isInteger(seed) || positionals.some((part) => !PARTS.has(part))) {
  console.error(`Usage: npm run faults -- [${[...PARTS.keys()].join(' | ')}]... [--seed N] [--disk FOLDER]`);
  process.exit(1);
}
for (const part of positionals.length > 0 ? positionals : PARTS.keys()) await PARTS.get(part)?.();
