import { existsSync, realpathSync, rmSync, statSync } from 'node:fs';
import type { Connection } from '../connection.ts';
import { copyPath, writeCopy } from './copies.ts';

/** SQLite goes on writing to a file that has been deleted or replaced, and all of it is lost on closing. */
export class DatabaseFile {
  private readonly path: string;
  private readonly parts: readonly { readonly path: string; readonly inode: number }[];
  private rescuedAs: string | null = null;

  constructor(private readonly db: Connection) {
    this.path = realpathSync(db.name);
    this.parts = [this.path, `${this.path}-wal`].map((path) => ({ path, inode: statSync(path).ino }));
  }

  isInPlace(): boolean {
    try {
      return this.parts.every(({ path, inode }) => statSync(path).ino === inode);
    } catch {
      return false;
    }
  }

  /** Writes out what is still open: in its own place if that is empty, and otherwise beside it. */
  rescue(now: number): { copy: string; isInItsPlace: boolean } {
    this.rescuedAs ??= this.writeOut(now);
    return { copy: this.rescuedAs, isInItsPlace: this.rescuedAs === this.path };
  }

  private writeOut(now: number): string {
    const isVacant = !existsSync(this.path);
    // A log that was left behind would be played into the copy.
    if (isVacant) for (const part of ['-wal', '-shm']) rmSync(this.path + part, { force: true });
    const target = isVacant ? this.path : copyPath(this.path, 'rescued', now);
    writeCopy(this.db, target);
    return target;
  }
}
