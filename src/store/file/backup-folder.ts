import { fork } from 'node:child_process';
import { once } from 'node:events';
import { open, readdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { flagHash } from '../tables/flags.ts';
import type { installationStore } from '../tables/installation.ts';
import { partialPath, stamp, timeOfStamp } from './copies.ts';
import { isMissing } from './disk-space.ts';

const EXTENSION = extname(import.meta.url);
const FLUSH_EVERY_MS = 25;
const CLOCK_SLACK_MS = 60 * 60_000;

export interface DailyBackup {
  readonly file: string;
  readonly at: number;
  /** False if it was made while this database, or a copy of it, belonged to another application. */
  readonly isOwn: boolean;
  readonly isPartial: boolean;
}

/**
 * One database's daily backups, in a folder that may hold anything else. Their names have a mark that is
 * made from the database's secret key. Nothing here blocks, since the folder may be on a slow disk.
 */
export class BackupFolder {
  private readonly mark: string;
  private readonly application: string | undefined;

  constructor(
    readonly path: string,
    installation: ReturnType<typeof installationStore>,
  ) {
    this.mark = flagHash(installation.get('hash-key'), '', 'backup').toString('hex', 0, 6);
    this.application = installation.get('application');
  }

  /** Newest first. */
  async list(): Promise<DailyBackup[]> {
    const pattern = new RegExp(
      `^daily-(.+Z)-(\\d+)-${this.mark}\\.db(\\.\\d+\\.throwdown-partial(?:-journal)?)?$`,
    );
    const names = await readdir(this.path).catch((error: unknown) => {
      if (isMissing(error)) return [];
      throw error;
    });
    return names
      .map((name) => {
        const [, time = '', application, partial] = pattern.exec(name) ?? [];
        const isOwn = application === this.application;
        return { file: join(this.path, name), at: timeOfStamp(time), isOwn, isPartial: Boolean(partial) };
      })
      .filter(({ at }) => !Number.isNaN(at))
      .sort((first, second) => second.at - first.at);
  }

  /** This application's finished backups, newest first. One that is dated in the future counts as the oldest. */
  async finished(now: number): Promise<DailyBackup[]> {
    const all = (await this.list()).filter(({ isOwn, isPartial }) => isOwn && !isPartial);
    const isAhead = ({ at }: DailyBackup): boolean => at > now + CLOCK_SLACK_MS;
    return [...all.filter((one) => !isAhead(one)), ...all.filter(isAhead).map((one) => ({ ...one, at: 0 }))];
  }

  /** Copies and checks the database in another process, and gives the new file. */
  async add(database: string, now: number, signal: AbortSignal): Promise<string> {
    signal.throwIfAborted();
    const file = join(this.path, `daily-${stamp(now)}-${this.application}-${this.mark}.db`);
    const child = fork(new URL(`backup-process${EXTENSION}`, import.meta.url), [database, file], {
      // The tests run the source, which Node.js 20 cannot read unaided.
      execArgv: EXTENSION === '.ts' ? ['--import', 'jiti/register'] : [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let complaint = '';
    child.stderr?.on('data', (text) => {
      complaint += text;
    });
    // With fork's own `signal`, this would return while the process still had the partial copy open.
    const kill = (): boolean => child.kill('SIGKILL');
    signal.addEventListener('abort', kill);
    const ended = once(child, 'close').finally(() => signal.removeEventListener('abort', kill));
    const [[code, endedBy]] = await Promise.all([ended, keepFlushing(partialPath(file, child.pid), ended)]);
    if (code !== 0) throw new Error(complaint.trim() || `Its process was ended by ${endedBy}.`);
    return file;
  }
}

/** Left to the end, one flush of the whole copy would take the disk, and the bot's commits would wait for it. */
async function keepFlushing(file: string, until: Promise<unknown>): Promise<void> {
  const over = until.then(
    () => true,
    () => true,
  );
  while (!(await Promise.race([over, sleep(FLUSH_EVERY_MS, false)]))) {
    // The file may not be there yet, or any more. The copy's own flush reports a failing disk.
    await open(file, 'r+')
      .then((handle) => handle.datasync().finally(() => handle.close()))
      .catch(() => {});
  }
}
