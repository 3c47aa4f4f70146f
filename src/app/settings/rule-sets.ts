import { BUILT_IN_RULES } from '../../rules/built-in.ts';
import { foldTitle } from '../../rules/fold.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import type { App, Writing } from '../app.ts';
import { Refusal } from '../refusal.ts';

export function rulesOnOffer({ store }: App, server: string): RuleSet[] {
  return [...BUILT_IN_RULES, ...store.ruleSets.own(server)];
}

/** For a rematch: the set as it stands today. */
export function currentVersion(app: App, server: string, rules: RuleSet): RuleSet {
  const current = rules.wording ? findOwn(app, server, rules.wording.title) : rules;
  if (!current) throw new Refusal('rules-deleted');
  return current;
}

/** A set that was picked a moment ago may be gone by now. */
export function requireStored({ store }: Writing, rules: RuleSet): void {
  if (!store.ruleSets.has(rules.id)) throw new Refusal('rules-deleted');
}

export function deleteRules({ store }: App, server: string, rules: RuleSet): Promise<void> {
  return store.write(() => store.ruleSets.retire(server, rules.id, null));
}

export function findOwn({ store }: App, server: string, title: string): RuleSet | undefined {
  return store.ruleSets
    .own(server)
    .find(({ wording }) => foldTitle(wording?.title ?? '') === foldTitle(title));
}
