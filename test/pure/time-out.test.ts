import { describe, expect, test } from 'vitest';
import { type Action, act } from '../../src/match/act.ts';
import { type Contest, type Match, newMatch, roundInPlay, type Seat } from '../../src/match/match.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';

function after(match: Match, action: Action) {
  const next = act(match, action);
  if (typeof next === 'string') throw new Error(`Refused as ${next}.`);
  return next;
}

const thrown = (match: Match, seat: Seat, choice: string) =>
  after(match, { kind: 'throw', seat, round: roundInPlay(match), choice });

/** A match of five rounds, of which seat 0 has won all so far. */
function ledBy(rounds: number, contest: Contest = 'duel') {
  let match: Match = { ...newMatch(contest, CLASSIC, { kind: 'rounds', count: 5 }), isAccepted: true };
  for (let round = 0; round < rounds; round++) match = thrown(thrown(match, 0, 'paper'), 1, 'rock');
  return match;
}

const endingOf = (match: Match, silent?: Seat[]) => after(match, { kind: 'time-out', silent }).ending;

describe.each([
  { silent: [0], reason: 'forfeit', winner: 1 },
  { silent: [1], reason: 'forfeit', winner: 0 },
  { silent: [0, 1], reason: 'abandoned', winner: null },
  { silent: [], reason: 'lapsed', winner: null },
] as { silent: Seat[]; reason: string; winner: Seat | null }[])(
  'a time-out that blames the seats $silent',
  ({ silent, reason, winner }) => {
    test(`ends an open match as ${reason}`, () => {
      expect(endingOf(ledBy(1), silent)).toEqual({ reason, winner });
    });

    test('calls off a duel with no round played', () => {
      expect(endingOf(ledBy(0), silent)).toEqual({ reason: 'called-off', winner: null });
    });

    test('leaves a match that the score has decided to its leader', () => {
      expect(endingOf(ledBy(3), silent)?.winner).toBe(0);
    });

    test('lets a challenge expire', () => {
      expect(endingOf({ ...ledBy(0), isAccepted: false }, silent)).toEqual({
        reason: 'expired',
        winner: null,
      });
    });
  },
);

test('by default a time-out blames all whose throw is due', () => {
  expect(endingOf(ledBy(1))).toEqual({ reason: 'abandoned', winner: null });
  expect(endingOf(thrown(ledBy(1), 1, 'rock'))).toEqual({ reason: 'forfeit', winner: 1 });
});

test('a time-out that blames nobody gives nothing to the one who has thrown', () => {
  expect(endingOf(thrown(ledBy(1), 0, 'rock'), [])).toEqual({ reason: 'lapsed', winner: null });
});

test('in a knockout, a seat that is silent from the start is a no-show', () => {
  expect(endingOf(ledBy(0, 'knockout'), [1])).toEqual({ reason: 'no-show', winner: 0 });
});
