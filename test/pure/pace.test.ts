import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../src/app/process/clock.ts';
import { SEATS } from '../../src/match/match.ts';
import {
  afterPing,
  afterPress,
  afterRound,
  afterWaiting,
  interrupted,
  newPace,
  outOfTime,
  pingTime,
  waitingLeft,
} from '../../src/match/pace.ts';

const CLOCK = MINUTE;
const START = 1000 * HOUR;
const WAITING = newPace(START, false);
const LIVE = newPace(START, true);

describe('a waiting duel', () => {
  test.each([
    { took: 0, isLive: true },
    { took: CLOCK, isLive: true },
    { took: CLOCK + 1, isLive: false },
  ])('after a round of $took ms is live: $isLive', ({ took, isLive }) => {
    expect(afterRound(WAITING, START + took, CLOCK).isLive).toBe(isLive);
  });

  test('times each round from the end of the last', () => {
    const slow = afterRound(WAITING, START + HOUR, CLOCK);
    expect(afterRound(slow, START + HOUR + CLOCK, CLOCK).isLive).toBe(true);
  });
});

describe('a live duel', () => {
  test('stays live after a round whose clock was extended', () => {
    expect(afterRound(LIVE, START + 2 * CLOCK, CLOCK).isLive).toBe(true);
  });

  test('that is interrupted becomes live again only with a later round', () => {
    const resumed = afterRound(interrupted(LIVE), START + 1, CLOCK);
    expect([interrupted(LIVE).isLive, resumed.isLive]).toEqual([false, false]);
    expect(afterRound(resumed, START + 2, CLOCK).isLive).toBe(true);
  });
});

describe('the 48 hours', () => {
  test('are used up only by whoever is awaited', () => {
    const pace = afterWaiting(afterWaiting(WAITING, SEATS, HOUR), [1], 2 * HOUR);
    expect(SEATS.map((seat) => waitingLeft(pace, [seat]))).toEqual([47 * HOUR, 45 * HOUR]);
  });

  test('of two who are awaited end with the first', () => {
    expect(waitingLeft(afterWaiting(WAITING, [1], HOUR), SEATS)).toBe(47 * HOUR);
  });

  test('stand still in a live duel', () => {
    expect(waitingLeft(afterWaiting(LIVE, SEATS, HOUR), SEATS)).toBe(48 * HOUR);
  });

  test('are for the whole duel, whatever is pressed, played or interrupted', () => {
    const pressed = afterPress(afterWaiting(WAITING, [0], 40 * HOUR), 0, START);
    expect(waitingLeft(interrupted(afterRound(pressed, START, CLOCK)), [0])).toBe(8 * HOUR);
  });
});

describe('a ping', () => {
  const pingTimes = (pace: typeof WAITING) => SEATS.map((seat) => pingTime(pace, seat, CLOCK));

  test('is due one clock after that player’s last press', () => {
    expect(pingTimes(afterPress(WAITING, 1, START + HOUR))).toEqual([START + CLOCK, START + HOUR + CLOCK]);
  });

  test('comes once in an absence, even if the opponent presses or play is interrupted', () => {
    const pace = interrupted(afterPress(afterPing(WAITING, [0]), 1, START + HOUR));
    expect(pingTime(pace, 0, CLOCK)).toBe(Infinity);
  });

  test('can come again once the player has pressed', () => {
    const pace = afterPress(afterPing(WAITING, SEATS), 0, START + HOUR);
    expect(pingTimes(pace)).toEqual([START + HOUR + CLOCK, Infinity]);
  });
});

describe('out of time', () => {
  test('in a live duel is everyone awaited, whatever they have waited before', () => {
    const pace = { ...afterWaiting(WAITING, [0], HOUR), isLive: true };
    expect([outOfTime(pace, SEATS, CLOCK), outOfTime(pace, [1], CLOCK)]).toEqual([[0, 1], [1]]);
  });

  test.each([
    { more: 0, seats: [0, 1] },
    { more: CLOCK, seats: [0, 1] },
    { more: CLOCK + 1, seats: [1] },
  ])('in a waiting duel where seat 1 has used $more ms more is $seats', ({ more, seats }) => {
    expect(outOfTime(afterWaiting(WAITING, [1], more), SEATS, CLOCK)).toEqual(seats);
  });

  test('is never someone who has thrown', () => {
    expect(outOfTime(afterWaiting(WAITING, [1], 47 * HOUR), [0], CLOCK)).toEqual([0]);
  });
});
