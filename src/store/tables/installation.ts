import type { Connection } from '../connection.ts';

export type InstallationValue =
  | 'application'
  | 'hash-key'
  | 'commands-server'
  | 'running-at'
  | 'carried-up-to'
  | 'personal-table'
  | 'scrub-asked'
  | 'scrub-stage';

export function installationStore(db: Connection) {
  return {
    get: db.value<[InstallationValue], string>('SELECT value FROM installation WHERE name = ?'),
    set: db.run<[InstallationValue, string]>('REPLACE INTO installation (name, value) VALUES (?, ?)'),
    remove: db.run<[InstallationValue]>('DELETE FROM installation WHERE name = ?'),
  };
}
