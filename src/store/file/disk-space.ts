import { stat, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';

const MEGABYTE = 1_000_000;
/** What the database and its log need in order to go on growing. */
export const RESERVE = 100 * MEGABYTE;

/** In bytes, on the disk where the folder is or would be made. */
export async function freeSpace(folder: string): Promise<number> {
  try {
    const { bavail, bsize } = await statfs(folder);
    return bavail * bsize;
  } catch (error) {
    if (!isMissing(error) || dirname(folder) === folder) throw error;
    return freeSpace(dirname(folder));
  }
}

/** The copy, and as much again or the reserve: an upgrade and a restore each need room for one more. */
export async function spaceForBackup(database: string): Promise<number> {
  const size = (await sizeOf(database)) + (await sizeOf(`${database}-wal`));
  return size + Math.max(size, RESERVE);
}

export async function sizeOf(file: string): Promise<number> {
  return (await stat(file).catch(() => null))?.size ?? 0;
}

export function isMissing(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 'ENOENT';
}

export function inMegabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE).toLocaleString('en')} MB`;
}
