import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { startBotProcess, THROWDOWN } from '../rig/bot-process.ts';
import { SIZES, seedHistory } from '../rig/history.ts';
import type { Measure } from '../rig/measure.ts';

const IDLE_SECONDS = 5;

/** What a large database costs apart from play: starting, sweeping and `throwdown check`. */
export const measure: Measure = async (folder) => {
  const small = await timeChores(folder, SIZES.small);
  const large = await timeChores(folder, SIZES.large);
  console.table({ small, large });
  return [
    { label: 'Start-up, large over small', ratio: large['start-up ms'] / small['start-up ms'], atMost: 1.5 },
  ];
};

type Figure = 'file MB' | 'start-up ms' | 'idle CPU µs a second' | 'check ms';

async function timeChores(folder: string, size: number): Promise<Record<Figure, number>> {
  const settings = { DATABASE_PATH: join(folder, `${size}.db`) };
  const { discord } = await seedHistory(settings.DATABASE_PATH, size);

  const startedAt = performance.now();
  const bot = await startBotProcess(THROWDOWN, folder, settings, discord);
  const startUp = performance.now() - startedAt;
  await sleep(2000);
  const before = await bot.usage({ holdBack: false, collect: true });
  await sleep(IDLE_SECONDS * 1000);
  const after = await bot.usage({ holdBack: false });
  await bot.stop();

  // It throws unless the seeded sums agree with a recount.
  const check = timed(() =>
    execFileSync(process.execPath, [fileURLToPath(THROWDOWN), 'check'], { cwd: folder, env: settings }),
  );
  return {
    'file MB': Math.round(statSync(settings.DATABASE_PATH).size / 1e6),
    'start-up ms': Math.round(startUp),
    'idle CPU µs a second': Math.round((1000 * (after.cpuMs - before.cpuMs)) / IDLE_SECONDS),
    'check ms': check,
  };
}

function timed(chore: () => unknown): number {
  const start = performance.now();
  chore();
  return Math.round(performance.now() - start);
}
