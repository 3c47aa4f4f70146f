import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Reader } from '../../src/opponents/reader/reader.ts';
import { packagePath } from '../../src/package-path.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { parseRecording, replay } from '../../tools/reader/recording.ts';
import { SeededRandom } from '../../tools/reader/seeded-random.ts';
import { examplesOf, train } from '../../tools/reader/training.ts';

function run(tool: string, input: string, ...parameters: string[]) {
  const program = packagePath(`dist/tools/reader/${tool}.js`);
  const { status, stdout, stderr } = spawnSync(process.execPath, [program, ...parameters], {
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

/** Plays three matches against a script that runs `onLine` for each `line` it is sent. */
function arena(onLine: string, ...options: string[]) {
  const script = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => { ${onLine} })`;
  return run('arena', '', '--matches=3', '--rounds=100', ...options, '--', process.execPath, '-e', script);
}

test('replay answers each game with a line of throws, however the file was saved', () => {
  const clean = run('replay', 'RRRRRRRRRR RPSRPSRPSR\nSP RR\n');
  expect(clean).toEqual({
    status: 0,
    stderr: '',
    stdout: expect.stringMatching(/^[RPS]{6}PPPP\n[RPS]{2}\n$/),
  });
  expect(run('replay', '\uFEFF rrrrrRRRRR \t rpsrpsrpsr \r\n\r\nsp rr')).toEqual(clean);
});

test('changing the throws from round t on changes no choice up to t', () => {
  const random = new SeededRandom(1);
  const letters = (length: number) => Array.from({ length }, () => 'RRPS'[random.below(4)]).join('');
  const sides = [letters(60), letters(60)];
  const changedFrom = (t: number) => sides.map((side) => side.slice(0, t) + letters(60 - t)).join(' ');
  const lines = [sides.join(' '), ...Array.from({ length: 60 }, (_, t) => changedFrom(t))];
  const [original = '', ...changed] = run('replay', lines.join('\n')).stdout.trim().split('\n');
  expect(changed).toHaveLength(60);
  for (const [t, choices] of changed.entries())
    expect(choices.slice(0, t + 1)).toBe(original.slice(0, t + 1));
  expect(changed[0]).not.toBe(original);
});

test.each([
  ['RP RP\n\nRX RP', 'Line 3: "X" is not R, P or S.'],
  ['RPS RP', 'Line 1: the person has 3 throws and the other side 2.'],
  ['RP RP\nRPS', "Line 2: expected the person's throws, a space and the other side's"],
  ['R P S', 'Line 1: expected'],
])('replay refuses %j', (input, complaint) => {
  expect(run('replay', input)).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(complaint) });
});

test("the arena tells a program the reader's last throw, and the reader beats one that copies it", () => {
  const { stdout } = arena("console.log(line === 'new' ? 'r' : line)");
  expect(stdout).toContain('3 × 100 rounds');
  expect(Number.parseFloat(stdout)).toBeGreaterThan(70);
});

test.each([
  ["console.log('lizard')", [], 'Match 1, round 1: "lizard" is not R, P or S.'],
  ['process.exit()', [], 'ended before it had answered'],
  ['', ['--seconds=1'], 'gave no answer in 1 s'],
  ['', ['--rounds=0'], '--rounds takes a whole number'],
])('the arena names what went wrong: %s %j', (onLine, options, complaint) => {
  expect(arena(onLine, ...options)).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(complaint),
  });
});

test('fitting teaches the reader an opening before it has seen the player', () => {
  const random = new SeededRandom(1);
  const recording = parseRecording('SSPRP', 'RPSRP', 'Game');
  const network = train(Array.from({ length: 100 }, () => examplesOf(recording, false, random)).flat());
  const reader = new Reader(CLASSIC, null, network);
  const choices = replay(recording, reader, () => reader.choose(random));
  expect(choices).toEqual(['rock', 'rock', 'scissors', 'paper', 'scissors']);
});
