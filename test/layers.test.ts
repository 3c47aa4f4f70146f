import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../src/package-path.ts';

const PURE = [
  'src/rules/',
  'src/match/',
  'src/opponents/',
  'src/rating/',
  'src/schedule/',
  'src/settle/',
  'src/stats/',
  'src/tournament/',
];
/** Each may import those after it. Files directly in src/ are the entry point and small leaves. */
const LAYERS = [
  ['src/demo/', 'src/cli/'],
  ['commands/'],
  ['src/discord/'],
  ['src/i18n/'],
  ['src/pictures/'],
  ['src/app/'],
  ['src/store/'],
  PURE,
];

const FILES = ['commands', 'src'].flatMap((folder) =>
  readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => {
      const path = `${folder}/${file.replaceAll('\\', '/')}`;
      const text = readFileSync(packagePath(path), 'utf8');
      const imports = [...text.matchAll(/from '([^']+)'/g)].map(([, target = '']) =>
        target.startsWith('.') ? posix.join(posix.dirname(path), target) : target,
      );
      return { path, text, imports };
    }),
);

const isIn = (folders: string[]) => (path: string) => folders.some((folder) => path.startsWith(folder));
const layerOf = (path: string) => LAYERS.findIndex((folders) => isIn(folders)(path));
const imports = (isForbidden: (from: string, to: string) => boolean) =>
  FILES.flatMap((file) =>
    file.imports.filter((to) => isForbidden(file.path, to)).map((to) => `${file.path} → ${to}`),
  );

test('imports point one way', () => {
  expect(imports((from, to) => layerOf(to) !== -1 && layerOf(to) < layerOf(from))).toEqual([]);
});

test('only the commands and the Discord layer know discord.js, and only the store knows SQLite', () => {
  expect(
    imports((from, to) => /^@?discord\.?js/.test(to) && !isIn(['commands/', 'src/discord/'])(from)),
  ).toEqual([]);
  expect(imports((from, to) => to === 'better-sqlite3' && !from.startsWith('src/store/'))).toEqual([]);
});

test('pictures are drawn from plain data, and the bot’s own process never loads the canvas', () => {
  const isPicture = isIn(['src/pictures/']);
  const isFront = (path: string) => /^src\/pictures\/(picture|painter)\.ts$/.test(path);
  expect(imports((from, to) => isPicture(from) && isIn(['src/app/', 'src/store/'])(to))).toEqual([]);
  const isDrawing = (path: string) => (isPicture(path) && !isFront(path)) || path === '@napi-rs/canvas';
  expect(imports((from, to) => isDrawing(to) && !isDrawing(from))).toEqual([]);
});

test('the stand-in knows nothing of the game, and only the demo uses it', () => {
  const isSandbox = isIn(['src/sandbox/']);
  expect(imports((from, to) => isSandbox(from) && layerOf(to) !== -1)).toEqual([]);
  expect(imports((from, to) => isSandbox(to) && !isIn(['src/sandbox/', 'src/demo/'])(from))).toEqual([]);
});

test('the pure folders take time and randomness as arguments', () => {
  const impure = /Date\.now|new Date\(\)|Math\.random|random(Int|Bytes|UUID)|setTimeout|node:fs/;
  expect(
    FILES.filter(({ path, text }) => isIn(PURE)(path) && impure.test(text)).map(({ path }) => path),
  ).toEqual([]);
});

test('no file imports itself, however indirectly', () => {
  // The stand-in's servers, channels and messages hold each other, so their types do too.
  const isOnlyType = (text: string, to: string) =>
    new RegExp(`^import type .*/${posix.basename(to)}'`, 'm').test(text);
  const importsOf = new Map(
    FILES.map(({ path, text, imports }) => [
      path,
      imports.filter((to) => !(path.startsWith('src/sandbox/') && isOnlyType(text, to))),
    ]),
  );
  const cleared = new Set<string>();
  const circles: string[] = [];
  function visit(path: string, trail: string[]) {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(' → '));
    else if (!cleared.has(path)) for (const next of importsOf.get(path) ?? []) visit(next, [...trail, path]);
    cleared.add(path);
  }
  for (const { path } of FILES) visit(path, []);
  expect(circles).toEqual([]);
});

test('one file writes each table, apart from the migrations and erasure', () => {
  const writers = new Map<string, Set<string>>();
  for (const { path, text } of FILES.filter((file) => !/migrations|erasure/.test(file.path))) {
    for (const [, table] of text.matchAll(/(?:INTO|UPDATE|DELETE FROM) ([a-z_]+)\b/g))
      writers.set(table, new Set([...(writers.get(table) ?? []), path]));
  }
  expect(writers.get('games')).toEqual(new Set(['src/store/tables/games.ts']));
  expect([...writers].filter(([, files]) => files.size > 1)).toEqual([]);
});

test('deadlines, messages, the sweep and erasure name no kind of subject', () => {
  const general = isIn([
    'src/app/deadlines/',
    'src/app/messages.ts',
    'src/app/privacy/delete.ts',
    'src/discord/sweep.ts',
    'src/discord/delivery/publisher.ts',
    'src/discord/delivery/courier.ts',
    'src/store/erasure.ts',
    'src/store/tables/deadlines.ts',
    'src/store/tables/messages.ts',
  ]);
  const files = FILES.filter(({ path }) => general(path));
  const code = (text: string) => text.replace(/^import [^;]*;|\/\*[\s\S]*?\*\/|\/\/.*/gm, '');
  expect(files.length).toBeGreaterThan(10);
  expect(
    files.flatMap(
      ({ path, text }) =>
        code(text)
          .match(/game|tournament|settle|season/gi)
          ?.map((word) => `${path}: ${word}`) ?? [],
    ),
  ).toEqual([]);
});

test('one timer drives all recurring work, and one file leans on the insides of discord.js', () => {
  const having = (pattern: RegExp) =>
    FILES.filter(({ path, text }) => !isIn(['src/sandbox/', 'src/demo/'])(path) && pattern.test(text)).map(
      ({ path }) => path,
    );
  expect(having(/setInterval|\.after\(/).sort()).toEqual([
    'src/app/process/checked-clock.ts',
    'src/app/process/chores.ts',
    'src/app/process/clock.ts',
    'src/discord/delivery/lane.ts',
  ]);
  expect(having(/@discordjs\/ws|client\.ws\.on|Events\.Raw|sublimitTimeout/)).toEqual([
    'src/discord/internals.ts',
  ]);
});
