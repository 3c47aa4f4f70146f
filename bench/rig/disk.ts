import { mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packagePath } from '../../src/package-path.ts';

/** Linux's numbers for the file systems on which a flush costs nothing. */
const IN_MEMORY = new Map([
  [0x01021994, 'tmpfs'],
  [0x858458f6, 'ramfs'],
]);

const lent: string[] = [];
process.once('exit', () => {
  for (const folder of lent) rmSync(folder, { recursive: true, force: true });
});

/** Lends an empty folder, under `BENCH_DIR` or `data/`, that lasts until the process ends. */
export function folderOnDisk(): string {
  const parent = resolve(process.env.BENCH_DIR || packagePath('data'));
  const kind = IN_MEMORY.get(statfsSync(parent).type);
  if (kind) throw new Error(`${parent} is in memory (${kind}). Set BENCH_DIR to a folder on a disk.`);
  const folder = mkdtempSync(join(parent, 'bench-'));
  lent.push(folder);
  return folder;
}
