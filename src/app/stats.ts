import { EMPTY_TALLY, type Tally } from '../match/outcome.ts';
import { ALL_TIME } from '../match/period.ts';
import { builtInRules } from '../rules/built-in.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import type { TallyKind } from '../store/tallies.ts';
import type { App } from './app.ts';

const MIXES_SHOWN = 5;

export interface ThrowMix {
  readonly rules: RuleSet;
  /** In the order of the rule set's throws. */
  readonly counts: readonly number[];
  readonly total: number;
}

export interface Stats {
  readonly computer: { readonly rounds: Tally; readonly matches: Tally };
  readonly streak: { readonly current: number; readonly best: number };
  /** Empty unless asked for: a player's habits are what an opponent would like to know. */
  readonly mixes: readonly ThrowMix[];
}

export function statsOf(app: App, server: string, userId: string, withMixes: boolean): Stats {
  const { players, tallies, standings } = app.store;
  const player = players.find(server, userId);
  const tally = (kind: TallyKind): Tally => (player ? tallies.get(player.id, ALL_TIME, kind) : EMPTY_TALLY);
  const standing = player && standings.byStreak.rowOf({ server, period: ALL_TIME }, player.id);
  return {
    computer: { rounds: tally('rounds:computer'), matches: tally('matches:computer') },
    streak: { current: standing?.streak ?? 0, best: standing?.score ?? 0 },
    mixes: player && withMixes ? throwMixes(app, player.id) : [],
  };
}

function throwMixes({ store }: App, player: number): ThrowMix[] {
  const rows = store.tallies.throwCounts(player);
  return [...new Set(rows.map((row) => row.rules))]
    .flatMap((id) => builtInRules(id) ?? [])
    .map((rules) => {
      const counts = rules.throws.map(
        ({ id }) => rows.find((row) => row.rules === rules.id && row.throw === id)?.count ?? 0,
      );
      return { rules, counts, total: counts.reduce((sum, count) => sum + count, 0) };
    })
    .sort((a, b) => b.total - a.total)
    .slice(0, MIXES_SHOWN);
}
