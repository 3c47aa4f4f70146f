import type { OutdatedStore } from './outdated.ts';
import type { RuleSetStore } from './rule-sets.ts';

/** The tables that keep something in memory, so that the others have to use the same instance. */
export interface SharedTables {
  readonly ruleSets: RuleSetStore;
  readonly outdated: OutdatedStore;
}
