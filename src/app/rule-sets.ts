import { BUILT_IN_RULES } from '../rules/built-in.ts';
import { foldTitle } from '../rules/fold.ts';
import { OWN_LIMITS, parseRules } from '../rules/own-rules.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import type { Draft } from '../store/rule-sets.ts';
import { type Actor, type App, enrol } from './app.ts';
import { Refusal } from './refusal.ts';

const SETS_PER_SERVER = 25;

export interface Created {
  readonly rules: RuleSet;
  readonly isReplacement: boolean;
}

export function rulesOnOffer({ store }: App, server: string): RuleSet[] {
  return [...BUILT_IN_RULES, ...store.ruleSets.own(server)];
}

/** For a rematch: the set as it stands today. */
export function currentVersion(app: App, server: string, rules: RuleSet): RuleSet {
  const current = rules.wording ? findOwn(app, server, rules.wording.title) : rules;
  if (!current) throw new Refusal('rules-deleted');
  return current;
}

/**
 * Replaces a set of the same title. A refusal is returned, not thrown, since the write
 * that keeps what was typed has to stand.
 */
export function createRules(
  app: App,
  actor: Actor,
  draft: Draft,
  isBuiltInName: (title: string) => boolean,
): Promise<Created | Refusal> {
  const { store, clock } = app;
  return store.write(() => {
    if (draft.text.length > 2 * OWN_LIMITS.text) throw new Refusal('unknown-button');
    const author = enrol(app, actor.server, actor).id;
    store.ruleSets.keepDraft(author, draft);
    const title = draft.title.replace(/\s+/g, ' ').trim();
    if (foldTitle(title) === '' || [...title].length > OWN_LIMITS.title)
      return new Refusal('rules.bad-title', { limit: OWN_LIMITS.title });
    if (isBuiltInName(title)) return new Refusal('rules.title-taken', { title });
    const parsed = parseRules(title, draft.text);
    if ('problem' in parsed) return new Refusal(`rules.${parsed.problem}`, parsed.details);
    const replaced = findOwn(app, actor.server, title);
    if (!replaced && store.ruleSets.own(actor.server).length >= SETS_PER_SERVER) {
      return new Refusal('rules.too-many-sets', { limit: SETS_PER_SERVER });
    }
    const rules = store.ruleSets.add(actor.server, parsed, clock.now());
    if (replaced) store.ruleSets.retire(actor.server, replaced.id, rules.id);
    store.ruleSets.keepDraft(author, null);
    return { rules, isReplacement: replaced !== undefined };
  });
}

export function deleteRules({ store }: App, server: string, rules: RuleSet): Promise<void> {
  return store.write(() => store.ruleSets.retire(server, rules.id, null));
}

export function draftOf({ store }: App, actor: Actor): Draft | undefined {
  const author = store.players.find(actor.server, actor.userId);
  return author && store.ruleSets.draftOf(author.id);
}

function findOwn({ store }: App, server: string, title: string): RuleSet | undefined {
  return store.ruleSets
    .own(server)
    .find(({ wording }) => foldTitle(wording?.title ?? '') === foldTitle(title));
}
