import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import type { Random } from '../../src/opponents/random.ts';
import { Reader } from '../../src/opponents/reader/reader.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { beats } from '../../src/rules/rule-set.ts';
import { estimate } from './estimate.ts';
import { letterOf, parseLetter } from './letters.ts';
import { parseCount, runProgram } from './program.ts';
import { SeededRandom } from './seeded-random.ts';

const USAGE =
  'Usage: npm run -s reader:arena -- [--matches N] [--rounds N] [--seed N] [--seconds N] -- PROGRAM [ARGUMENT...]';

/** Sends the program a line and gives its answer. */
type Exchange = (line: string) => Promise<string>;

async function playMatch(exchange: Exchange, rounds: number, random: Random, where: string): Promise<number> {
  const reader = new Reader(CLASSIC, null);
  let net = 0;
  let message = 'new';
  for (let round = 1; round <= rounds; round++) {
    const own = reader.choose(random);
    const theirs = parseLetter(await exchange(message), `${where}, round ${round}`);
    net += Number(beats(CLASSIC, own, theirs)) - Number(beats(CLASSIC, theirs, own));
    reader.observe(theirs, own);
    message = letterOf(own);
  }
  return net;
}

async function withProgram(
  [command, ...parameters]: readonly string[],
  seconds: number,
  use: (exchange: Exchange) => Promise<void>,
): Promise<void> {
  if (command === undefined) throw new Error(USAGE);
  const child = spawn(command, parameters, { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child, 'spawn');
  const output = createInterface({ input: child.stdout });
  const lines = output[Symbol.asyncIterator]();
  let complaint = 'ended before it had answered';
  const patience = setTimeout(() => {
    complaint = `gave no answer in ${seconds} s. Does it flush its output after each line?`;
    output.close();
  }, seconds * 1000);
  child.stdin.on('error', () => output.close());
  try {
    await use(async (line) => {
      patience.refresh();
      child.stdin.write(`${line}\n`);
      const answer = await lines.next();
      if (answer.done) throw new Error(`${command} ${complaint}`);
      return answer.value.trim();
    });
  } finally {
    clearTimeout(patience);
    child.stdin.end();
    child.stdout.destroy();
    child.kill();
  }
}

await runProgram(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      matches: { type: 'string', default: '100' },
      rounds: { type: 'string', default: '1000' },
      seed: { type: 'string', default: '1' },
      seconds: { type: 'string', default: '10' },
    },
  });
  const matches = parseCount(values.matches, 'matches');
  const rounds = parseCount(values.rounds, 'rounds');
  const random = new SeededRandom(parseCount(values.seed, 'seed'));
  await withProgram(positionals, parseCount(values.seconds, 'seconds'), async (exchange) => {
    const results: number[] = [];
    for (let match = 1; match <= matches; match++) {
      results.push(await playMatch(exchange, rounds, random, `Match ${match}`));
    }
    console.log(`${estimate(results)} net wins a match for the reader (${matches} × ${rounds} rounds)`);
  });
});
