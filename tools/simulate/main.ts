import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { type Report, simulate } from './run.ts';

const SEEDS = 200;
/** With fewer, it is no fault that something rare was not reached. */
const LONG_RUN = 100;

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    seeds: { type: 'string' },
    steps: { type: 'string', default: '40' },
  },
});
const isReplay = process.argv.includes('--seed') || process.argv.some((word) => word.startsWith('--seed='));
const [first, count, stepsShown] = [values.seed, values.seeds ?? (isReplay ? 1 : SEEDS), values.steps].map(
  Number,
) as [number, number, number];

/** Takes seeds off the list, in a process of its own. */
async function work(seeds: number[], reports: Report[]): Promise<void> {
  const worker = fork(fileURLToPath(import.meta.url));
  worker.once('exit', (code) => code && process.exit(code));
  for (let seed = seeds.shift(); seed !== undefined; seed = seeds.shift()) {
    worker.send(seed);
    const [report] = (await once(worker, 'message')) as [Report];
    reports.push({ ...report, story: [] });
    if (report.fault || count === 1)
      console.log(`\n${report.story.slice(Math.max(0, report.story.length - stepsShown)).join('\n')}`);
    if (report.fault)
      console.log(
        `FAILED  seed ${seed}: ${report.fault}\nReplay it with: npm run simulate -- --seed ${seed}`,
      );
  }
  worker.disconnect();
}

async function runSeeds(): Promise<boolean> {
  if (![first, count, stepsShown].every(Number.isSafeInteger) || count < 1)
    throw new Error('--seed, --seeds and --steps take whole numbers.');
  const [seeds, startedAt] = [Array.from({ length: count }, (_, index) => first + index), performance.now()];
  const reports: Report[] = [];
  const workers = Math.min(count, availableParallelism());
  await Promise.all(Array.from({ length: workers }, () => work(seeds, reports)));
  const seconds = (performance.now() - startedAt) / 1000;
  const days = reports.reduce((sum, report) => sum + report.days, 0);
  const failed = reports.flatMap(({ fault, seed }) => (fault ? seed : []));
  const reached = new Set(reports.flatMap((report) => report.reached));
  const missed = count < LONG_RUN ? [] : (reports[0]?.wanted ?? []).filter((name) => !reached.has(name));
  console.log(
    `\n${count - failed.length} of ${count} seeds passed.${failed.length > 0 ? ` Failed: ${failed.join(', ')}.` : ''}`,
  );
  console.log(
    `${Math.round(days)} days in ${Math.round(seconds)} s on ${workers} cores: ${(days / seconds).toFixed(1)} days a second.`,
  );
  if (missed.length > 0) console.log(`FAILED  Never reached: ${missed.join(', ')}.`);
  return failed.length + missed.length === 0;
}

if (process.send) {
  process.on('message', (seed) => simulate(Number(seed)).then((report) => process.send?.(report)));
  process.once('disconnect', () => process.exit(0));
} else process.exitCode = Number(!(await runSeeds()));
