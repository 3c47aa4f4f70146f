import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parseRecording, type Recording } from './recording.ts';
import { SeededRandom } from './seeded-random.ts';
import { type Example, examplesOf } from './training.ts';

export interface Game {
  readonly recording: Recording;
  readonly examples: readonly Example[];
}

/** Reads the two files named on the command line: games against adaptive bots, and against fixed ones. */
export function readDataSet(): { adaptive: Game[]; fixed: Game[] } {
  const [adaptive, fixed, ...extra] = parseArgs({ allowPositionals: true }).positionals;
  if (adaptive === undefined || fixed === undefined || extra.length > 0) {
    throw new Error('Give two files: adaptivebots.jsonl, then fixedbots.jsonl.');
  }
  return { adaptive: readGames(adaptive, false), fixed: readGames(fixed, true) };
}

function readGames(file: string, isLesser: boolean): Game[] {
  const games = readFileSync(file, 'utf8')
    .split('\n')
    .flatMap((line, index) =>
      line.trim() === '' ? [] : [parseGame(line.trim(), `${file}, line ${index + 1}`)],
    );
  if (games.length === 0) throw new Error(`${file} holds no games.`);
  const random = new SeededRandom(1);
  return games.map((recording) => ({ recording, examples: examplesOf(recording, isLesser, random) }));
}

function parseGame(line: string, where: string): Recording {
  let game: { a?: unknown; b?: unknown } | null;
  try {
    game = JSON.parse(line);
  } catch {
    throw new Error(`${where}: not JSON.`);
  }
  if (typeof game?.a !== 'string' || typeof game.b !== 'string') {
    throw new Error(`${where}: expected the strings "a" and "b".`);
  }
  return parseRecording(game.a, game.b, where);
}
