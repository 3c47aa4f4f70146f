import { chownSync, statSync } from 'node:fs';

/** What root makes would be closed to the service, so it goes to whoever owns the `model`. */
export function giveToOwnerOf(model: string, path: string): void {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = statSync(model);
  const made = statSync(path);
  if (made.uid !== uid || made.gid !== gid) chownSync(path, uid, gid);
}
