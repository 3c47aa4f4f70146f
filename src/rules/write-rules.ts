import type { Draft } from './draft.ts';
import type { OwnRules, ThrowId } from './rule-set.ts';

/** No part of it can be taken for a separator, a bullet or a note. */
const PLAIN_NAME = /^[\p{L}\p{ExtPict}][\p{L}\p{M}\p{N}\p{ExtPict} ]*$/u;

/** Reverses every win, for sayings that were all read the wrong way round. */
export function swapWinners<Rules extends OwnRules>(rules: Rules): Rules {
  return {
    ...rules,
    wins: rules.wins.map(([winner, loser]) => [loser, winner]),
    wording: { ...rules.wording, isSwapped: !rules.wording.isSwapped },
  };
}

/** The inverse of `parseRules`. A swapped set is written as it was before the swap. */
export function writeRules(rules: OwnRules): Draft {
  const { title, names, isSwapped } = rules.wording;
  const throws = names.map((name, place) =>
    [rules.throws[place]?.emoji, PLAIN_NAME.test(name) ? name : `"${name}"`].filter(Boolean).join(' '),
  );
  return { title, throws: throws.join('\n'), sayings: writeSayings(isSwapped ? swapWinners(rules) : rules) };
}

/** A circle is written out too, since without sayings its names might be taken for a built-in set. */
function writeSayings({ throws, wins, wording: { names, sayings } }: OwnRules): string {
  const placeOf = (id: ThrowId): number => throws.findIndex((candidate) => candidate.id === id);
  const places = wins.map(([winner, loser]) => ({ winner: placeOf(winner), loser: placeOf(loser) }));
  // Without quotes, A and B in a list would read as a throw named "A, B".
  const quote = names.every((name) => PLAIN_NAME.test(name)) ? '' : '"';
  const nameAt = (place: number): string => `${quote}${names[place]}${quote}`;
  return places
    .map(({ winner, loser }, index) => {
      if (sayings[index]) return `\n${sayings[index]}`;
      const continuesList = sayings[index - 1] === null && places[index - 1]?.winner === winner;
      return continuesList ? `, ${nameAt(loser)}` : `\n${nameAt(winner)} > ${nameAt(loser)}`;
    })
    .join('')
    .slice(1);
}
