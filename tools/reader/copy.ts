import { mostToLose } from '../../src/opponents/reader/purse.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { bestStretch, runCopy, SCHEMES } from './copy-runner.ts';
import { mean } from './estimate.ts';
import { SeededRandom } from './seeded-random.ts';

const LENGTHS = [100, 300, 1000];
const RUNS = 20;

function printRow(name: string, cells: readonly string[]): void {
  console.log(name.padEnd(34) + cells.map((cell) => cell.padStart(14)).join(''));
}

console.log(`Expected net wins, in total, for someone who runs a copy of the reader (${RUNS} runs each)`);
printRow('', [...LENGTHS.map((length) => `${length} rounds`), 'best stretch']);
for (const scheme of SCHEMES) {
  const random = new SeededRandom(1);
  const runs = Array.from({ length: RUNS }, () => runCopy(CLASSIC, scheme, Math.max(...LENGTHS), random));
  const totals = LENGTHS.map((length) => length * mean(runs.flatMap((scores) => scores.slice(0, length))));
  printRow(
    scheme.name,
    [...totals, mean(runs.map(bestStretch))].map((total) => total.toFixed(1)),
  );
}
printRow(
  'The most that any scheme can',
  LENGTHS.map((length) => mostToLose(length).toFixed(1)),
);
