import { rm } from 'node:fs/promises';
import type { BackupSettings } from '../../settings.ts';
import { BackupFolder, type DailyBackup } from '../../store/file/backup-folder.ts';
import { freeSpace, inMegabytes, sizeOf, spaceForBackup } from '../../store/file/disk-space.ts';
import type { App } from '../app.ts';
import { DAY, HOUR } from '../process/clock.ts';
import { RETENTION } from './purge.ts';

const LOOK_EVERY = HOUR;

/**
 * Takes a backup when the last is a day old, and deletes old ones. It is not among the `Jobs`, which
 * take turns and would all wait for the copy.
 */
export class DailyBackups {
  private readonly folder: BackupFolder;
  private readonly stopping = new AbortController();
  private newestAt: number | undefined;

  constructor(
    private readonly app: App,
    private readonly settings: BackupSettings,
    private readonly free: typeof freeSpace = freeSpace,
  ) {
    this.folder = new BackupFolder(settings.folder, app.store.installation);
  }

  /** Of the newest, in milliseconds. */
  age(): number {
    return this.newestAt ? Math.max(0, this.app.clock.now() - this.newestAt) : Infinity;
  }

  start(): void {
    const { chores, log } = this.app;
    void chores.repeat(LOOK_EVERY, async () => {
      try {
        await this.backUpIfDue().finally(() => this.expire());
      } catch (err) {
        if (!this.stopping.signal.aborted)
          log.error(
            { err, folder: this.folder.path },
            'The daily backup failed. The next try is in an hour.',
          );
      }
    });
  }

  /** A backup that is under way is given up, and taken at the next start. */
  stop(): void {
    this.stopping.abort();
  }

  private async backUpIfDue(): Promise<void> {
    const { store, clock, log } = this.app;
    const { kept } = this.settings;
    if (kept === 0) return;
    const earlier = await this.folder.finished(clock.now());
    this.newestAt = earlier[0]?.at;
    if (this.age() < DAY) return;
    const left = await this.makeRoom(earlier);
    const now = clock.now();
    log.info({ file: await this.folder.add(store.path, now, this.stopping.signal) }, 'Took a backup.');
    this.newestAt = now;
    for (const backup of left.slice(kept - 1)) await this.delete(backup, 'BACKUPS_KEPT');
  }

  /** Gives up the oldest backups if that is enough, but never the newest. Returns those that are left. */
  private async makeRoom(earlier: readonly DailyBackup[]): Promise<readonly DailyBackup[]> {
    const [needed, free] = [await spaceForBackup(this.app.store.path), await this.free(this.folder.path)];
    let [count, room] = [earlier.length, free];
    for (const { file } of earlier.slice(1).reverse()) {
      if (room >= needed) break;
      room += await sizeOf(file);
      count--;
    }
    if (room < needed)
      throw new Error(`It needs ${inMegabytes(needed)} free, and the disk has ${inMegabytes(free)}.`);
    for (const backup of earlier.slice(count)) await this.delete(backup, 'disk space');
    return earlier.slice(0, count);
  }

  private async expire(): Promise<void> {
    // What would pass its time before the next look goes now.
    const madeBy = (this.app.clock.agreedTime() ?? 0) + LOOK_EVERY - RETENTION;
    for (const backup of await this.folder.list()) {
      if (backup.at <= madeBy) await this.delete(backup, 'age');
      else if (backup.isPartial && backup.isOwn) await this.delete(backup, 'unfinished');
    }
  }

  private async delete({ file }: DailyBackup, reason: string): Promise<void> {
    await rm(file, { force: true });
    this.app.log.info({ file, reason }, 'Deleted a backup.');
  }
}
