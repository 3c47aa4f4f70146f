import { writeFileSync } from 'node:fs';
import { packagePath } from '../../src/package-path.ts';
import { readDataSet } from './data-set.ts';
import { runProgram } from './program.ts';
import { train } from './training.ts';

const TARGET = 'src/opponents/reader/weights.json';

await runProgram(() => {
  const { adaptive, fixed } = readDataSet();
  const { hidden, biases, output } = train([...adaptive, ...fixed].flatMap(({ examples }) => examples));
  const weights = { hidden: [...hidden], biases: [...biases], output: [...output] };
  writeFileSync(packagePath(TARGET), `${JSON.stringify(weights)}\n`);
  console.log(`Wrote ${TARGET}, fitted on ${adaptive.length + fixed.length} games.`);
});
