import { readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';

const MARK = /^(\.before-migration-.+Z)\.upgrading-from-(\d+)$/;
const UNFINISHED = /^\.restoring-\d.+Z|^\.before-.+\.throwdown-partial/;

/** Tells the copy of an upgrade that is under way from that of one which finished, whose format may be the same. */
export function markUpgrade(copy: string, from: number): void {
  writeFileSync(`${copy}.upgrading-from-${from}`, '');
}

/**
 * Deletes the working files of upgrades and restores, so call it only with the database's lock. A marked
 * copy goes too if the database still has its `format`, since that upgrade changed nothing.
 */
export function deleteLeftovers(database: string, format?: number): void {
  const path = realpathSync(database);
  const name = basename(path);
  for (const file of readdirSync(dirname(path)).filter((candidate) => candidate.startsWith(name))) {
    const suffix = file.slice(name.length);
    const [, copy, from] = MARK.exec(suffix) ?? [];
    if (copy && Number(from) === format) rmSync(path + copy, { force: true });
    if (copy || UNFINISHED.test(suffix)) rmSync(path + suffix, { force: true });
  }
}
