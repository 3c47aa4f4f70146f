import type { Connection } from './database.ts';

export type Fact = 'application' | 'commands-server' | 'personal-table' | 'scrub-asked' | 'scrub-stage';

export interface FactStore {
  get(name: Fact): string | undefined;
  set(name: Fact, value: string): void;
  remove(name: Fact): void;
}

export function factStore(db: Connection): FactStore {
  const get = db.prepare<[Fact], string>('SELECT value FROM facts WHERE name = ?').pluck();
  const set = db.prepare('REPLACE INTO facts (name, value) VALUES (?, ?)');
  const remove = db.prepare('DELETE FROM facts WHERE name = ?');
  return {
    get: (name) => get.get(name),
    set: (name, value) => void set.run(name, value),
    remove: (name) => void remove.run(name),
  };
}
