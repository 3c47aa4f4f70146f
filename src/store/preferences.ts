import type { Connection } from './database.ts';

/** What a server has chosen. Null is "not chosen" when read, and "leave as it is" when written. */
export interface Choices {
  readonly rules: string | null;
  readonly seconds: number | null;
  readonly isSoloPrivate: number | null;
  readonly language: string | null;
}

export function preferenceStore(db: Connection) {
  const get = db.prepare<[string], Choices>(
    'SELECT rules, seconds, is_solo_private AS isSoloPrivate, language FROM preferences WHERE server = ?',
  );
  const change = db.prepare(`
    INSERT INTO preferences VALUES (@server, @rules, @seconds, @isSoloPrivate, @language)
    ON CONFLICT DO UPDATE SET rules = coalesce(@rules, rules), seconds = coalesce(@seconds, seconds),
      is_solo_private = coalesce(@isSoloPrivate, is_solo_private), language = coalesce(@language, language)`);
  const replaceRules = db.prepare('UPDATE preferences SET rules = ? WHERE server = ? AND rules = ?');
  return {
    replaceRules: (server: string, id: string, successor: string | null): void =>
      void replaceRules.run(successor, server, id),
    get: (server: string): Choices | undefined => get.get(server),
    change: (server: string, choices: Choices): void => void change.run({ server, ...choices }),
  };
}
