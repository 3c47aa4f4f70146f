import type { Connection } from './database.ts';

export type InstallationValue =
  'application' | 'commands-server' | 'running-at' | 'personal-table' | 'scrub-asked' | 'scrub-stage';

export function installationStore(db: Connection) {
  const get = db
    .prepare<[InstallationValue], string>('SELECT value FROM installation WHERE name = ?')
    .pluck();
  const set = db.prepare('REPLACE INTO installation (name, value) VALUES (?, ?)');
  const remove = db.prepare('DELETE FROM installation WHERE name = ?');
  return {
    get: (name: InstallationValue): string | undefined => get.get(name),
    set: (name: InstallationValue, value: string): void => void set.run(name, value),
    remove: (name: InstallationValue): void => void remove.run(name),
  };
}
