import type { Connection } from './database.ts';

export type Fact = 'commands-server';

export interface FactStore {
  get(name: Fact): string | undefined;
  set(name: Fact, value: string): void;
}

export function factStore(db: Connection): FactStore {
  const get = db.prepare<[Fact], string>('SELECT value FROM facts WHERE name = ?').pluck();
  const set = db.prepare('REPLACE INTO facts (name, value) VALUES (?, ?)');
  return { get: (name) => get.get(name), set: (name, value) => void set.run(name, value) };
}
