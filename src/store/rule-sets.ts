import QuickLRU from 'quick-lru';
import { builtInRules } from '../rules/built-in.ts';
import type { OwnRules } from '../rules/own-rules.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import type { Connection } from './database.ts';

/** What someone typed into the form, kept until it is accepted. */
export interface Draft {
  readonly title: string;
  readonly text: string;
}

export interface RuleSetStore {
  /** Built in or a server's own, retired ones included. */
  get(id: string): RuleSet;
  /** The server's own that are in use, oldest first. */
  own(server: string): RuleSet[];
  add(server: string, rules: OwnRules, now: number): RuleSet;
  /** Takes a set out of use. Where it was the server's default, its successor now is. */
  retire(server: string, id: string, successor: string | null): void;
  draftOf(player: number): Draft | undefined;
  keepDraft(player: number, draft: Draft | null): void;
}

export function ruleSetStore(db: Connection): RuleSetStore {
  const definition = db.prepare<[string], string>('SELECT definition FROM rule_sets WHERE id = ?').pluck();
  const own = db
    .prepare<[string], string>('SELECT id FROM rule_sets WHERE server = ? AND is_retired = 0 ORDER BY rowid')
    .pluck();
  const add = db
    .prepare<[object], string>(`
      INSERT INTO rule_sets (id, server, definition)
      VALUES ('own-' || cast(@now AS INTEGER) || '-' || (SELECT coalesce(max(rowid), 0) FROM rule_sets), @server, @definition)
      RETURNING id`)
    .pluck();
  const retire = db.prepare('UPDATE rule_sets SET is_retired = 1 WHERE id = ?');
  const moveDefault = db.prepare('UPDATE preferences SET rules = ? WHERE server = ? AND rules = ?');
  const draftOf = db.prepare<[number], Draft>('SELECT title, text FROM rule_drafts WHERE player = ?');
  const keepDraft = db.prepare('REPLACE INTO rule_drafts VALUES (?, ?, ?)');
  const dropDraft = db.prepare('DELETE FROM rule_drafts WHERE player = ?');
  // A stored set never changes, and its id is never given to another.
  const cache = new QuickLRU<string, RuleSet>({ maxSize: 100 });

  function get(id: string): RuleSet {
    const known = builtInRules(id) ?? cache.get(id);
    if (known) return known;
    const stored = definition.get(id);
    if (!stored) throw new Error(`The rule set ${id} is unknown.`);
    const rules: RuleSet = { ...JSON.parse(stored), id };
    cache.set(id, rules);
    return rules;
  }

  return {
    get,
    own: (server) => own.all(server).map(get),
    add: (server, rules, now) => ({
      ...rules,
      id: String(add.get({ server, now, definition: JSON.stringify(rules) })),
    }),
    retire(server, id, successor) {
      retire.run(id);
      moveDefault.run(successor, server, id);
    },
    draftOf: (player) => draftOf.get(player),
    keepDraft: (player, draft) =>
      void (draft ? keepDraft.run(player, draft.title, draft.text) : dropDraft.run(player)),
  };
}
