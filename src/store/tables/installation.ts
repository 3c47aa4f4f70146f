import type { Connection } from '../connection.ts';

export type InstallationValue =
  | 'application'
  | 'hash-key'
  | 'commands-server'
  | 'running-at'
  /** After a restore: up to when it knows what the bot has done in Discord, or until when it does not. */
  | 'carried-up-to'
  | 'gap-until'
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
