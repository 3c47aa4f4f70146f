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

const withThrows = (match: Match, seats: Seat[]) =>
  seats.reduce((so, seat) => thrown(so, seat, 'rock'), match);

describe.each([
  { kind: 'time-out', threw: [1], reason: 'forfeit', winner: 1 },
  { kind: 'time-out', threw: [0], reason: 'forfeit', winner: 0 },
  { kind: 'time-out', threw: [], reason: 'abandoned', winner: null },
  { kind: 'cut-off', threw: [1], reason: 'cut-off', winner: 0 },
  { kind: 'cut-off', threw: [], reason: 'cut-off', winner: 0 },
])('a $kind after throws by the seats $threw', ({ kind, threw, reason, winner }) => {
  const endingOf = (match: Match) => after(withThrows(match, threw), { kind }).ending;

  test(`ends an open match as ${reason}`, () => {
    expect(endingOf(ledBy(1))).toEqual({ reason, winner });
  });

  test('calls off a duel with no round played', () => {
    expect(endingOf(ledBy(0))).toEqual({ reason: 'called-off', winner: null });
  });

  test('leaves a match that the score has decided to its leader', () => {
    expect(endingOf(ledBy(3))?.winner).toBe(0);
  });

  test('lets a challenge expire', () => {
    expect(after({ ...ledBy(0), isAccepted: false }, { kind }).ending).toEqual({
      reason: 'expired',
      winner: null,
    });
  });
});

test('a cut-off gives a level match to nobody, whoever has thrown', () => {
  const level = withThrows(ledBy(0), [0, 1, 0]);
  expect(after(level, { kind: 'cut-off' }).ending).toEqual({ reason: 'lapsed', winner: null });
});

test('in a knockout, a seat that is silent from the start is a no-show', () => {
  const ended = after(withThrows(ledBy(0, 'knockout'), [0]), { kind: 'time-out' });
  expect(ended.ending).toEqual({ reason: 'no-show', winner: 0 });
});
