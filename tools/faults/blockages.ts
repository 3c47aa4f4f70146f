import { execFileSync } from 'node:child_process';
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { Host, Run } from './host.ts';

const LARGEST_DISK_MIB = 64;

/** Keeps the bot from writing. */
export interface Blockage {
  /** Returns the function that lifts it. `run` is null before a start-up. */
  impose(host: Host, run: Run | null): () => void;
  /** What the program is started through, while it is imposed. */
  readonly wrapper?: readonly string[];
}

export const WRITE_LOCK: Blockage = {
  impose({ databasePath }) {
    const db = new Database(databasePath).exec('BEGIN IMMEDIATE');
    return () => void db.close();
  },
};

/** Every write to a file fails, with EFBIG. It needs Linux, and no privileges. */
export const FILE_SIZE_LIMIT: Blockage = {
  wrapper: ['prlimit', '--fsize=0:'],
  impose(_host, run) {
    const limit = (bytes: string): void => {
      if (run?.isAlive) execFileSync('prlimit', [`--pid=${run.child.pid}`, `--fsize=${bytes}:`]);
    };
    limit('0');
    return () => limit('unlimited');
  },
};

/** Really fills the file system that the host's folder is on, so that has to be one made for the purpose. */
export const FULL_DISK: Blockage = {
  impose({ folder }) {
    const { blocks, bsize } = statfsSync(folder);
    if (blocks * bsize > LARGEST_DISK_MIB * 2 ** 20)
      throw new Error(`${folder} is on a file system of over ${LARGEST_DISK_MIB} MiB, so it was not filled.`);
    const ballast = join(folder, 'ballast');
    try {
      appendFileSync(ballast, Buffer.alloc(blocks * bsize));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    }
    return () => rmSync(ballast);
  },
};
