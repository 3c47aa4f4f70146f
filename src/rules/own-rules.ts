import { BUILT_IN_RULES } from './built-in.ts';
import type { Win } from './clauses.ts';
import { type Draft, type Fault, OWN_LIMITS, type RulesProblem } from './draft.ts';
import { fold } from './fold.ts';
import { Grammar, type Phrases } from './grammar.ts';
import type { Named } from './mentions.ts';
import type { OwnRules, Throw, ThrowId } from './rule-set.ts';
import { readSayings } from './sayings.ts';
import { readThrowList } from './throw-list.ts';
import { writeRules } from './write-rules.ts';

/** Reads the form's throws and sayings. The title is passed through unchecked. */
export function parseRules(draft: Draft, phrases: Phrases): OwnRules | RulesProblem {
  const grammar = new Grammar(phrases);
  const { named, fault } = readThrowList(draft.throws, grammar);
  const names = named.map(({ name }) => name);
  if (fault) return { ...fault, names };
  const wins =
    fold(draft.sayings) === '' ? usualWins(names, phrases) : readSayings(draft.sayings, named, grammar);
  if ('problem' in wins) return { ...wins, names };

  const throws = withIds(named);
  const idAt = (place: number): ThrowId => throws[place]?.id ?? '';
  const rules: OwnRules = {
    throws,
    wins: wins.map(({ winner, loser }) => [idAt(winner), idAt(loser)]),
    unknownThrow: 'is-asked-again',
    wording: { title: draft.title, names, sayings: wins.map(({ saying }) => saying), isSwapped: false },
  };
  // Lists grow when they are written out, and the set has to fit the form again to be edited.
  if ([...writeRules(rules).sayings].length <= OWN_LIMITS.sayings) return rules;
  return { problem: 'too-long', details: { limit: OWN_LIMITS.sayings }, names };
}

/** Those of the built-in set with these names, or else a circle. */
function usualWins(names: readonly string[], phrases: Phrases): Win[] | Fault {
  const count = names.length;
  if (count % 2 === 0) return { problem: 'even-circle', details: { count } };
  const known = new Set(phrases.throws.map(fold));
  const placeOf = (id: ThrowId): number => names.findIndex((name) => known.has(`${id}-${fold(name)}`));
  const builtIn = BUILT_IN_RULES.find(
    ({ throws }) => throws.length === count && throws.every(({ id }) => placeOf(id) !== -1),
  );
  const wins = builtIn?.wins.map(([winner, loser]) => ({ winner: placeOf(winner), loser: placeOf(loser) }));
  return (wins ?? circleWins(count)).map((win) => ({ ...win, saying: null }));
}

/** The places of winner and loser when each of an odd number of throws beats those just before it. */
function circleWins(count: number): { winner: number; loser: number }[] {
  const half = Math.floor(count / 2);
  return Array.from({ length: count * half }, (_, index) => {
    const winner = Math.floor(index / half);
    return { winner, loser: (winner + count - 1 - (index % half)) % count };
  });
}

/** An id goes into buttons and into a seal's shell command, so it is plain ASCII: the name, or else its number. */
function withIds(named: readonly Named[]): Throw[] {
  const slugs = named.map(({ name }) => fold(name).replaceAll(' ', '-'));
  return named.map(({ emoji }, index) => {
    const slug = slugs[index] ?? '';
    const isUsable = /^[a-z][a-z0-9-]{0,39}$/.test(slug) && slugs.indexOf(slug) === index;
    return { id: isUsable ? slug : String(index + 1), emoji };
  });
}
