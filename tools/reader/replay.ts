import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { Reader } from '../../src/opponents/reader/reader.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { letterOf } from './letters.ts';
import { runProgram } from './program.ts';
import { parseRecording, type Recording, replay } from './recording.ts';
import { SeededRandom } from './seeded-random.ts';

function parseLine(line: string, where: string): Recording[] {
  if (line.trim() === '') return [];
  const [person = '', other, ...rest] = line.trim().split(/\s+/);
  if (other === undefined || rest.length > 0) {
    throw new Error(`${where}: expected the person's throws, a space and the other side's, as in "RPS SSP".`);
  }
  return [parseRecording(person, other, where)];
}

await runProgram(async () => {
  const [file, ...extra] = parseArgs({ allowPositionals: true }).positionals;
  if (extra.length > 0) throw new Error('Give one file, or none to read standard input.');
  const input = await text(file === undefined ? process.stdin : createReadStream(file));
  const recordings = input.split(/\r\n?|\n/).flatMap((line, index) => parseLine(line, `Line ${index + 1}`));
  for (const recording of recordings) {
    const reader = new Reader(CLASSIC, null);
    // One seed for every game, so that a line's answer depends on that line alone.
    const random = new SeededRandom(1);
    console.log(replay(recording, reader, () => letterOf(reader.choose(random))).join(''));
  }
});
