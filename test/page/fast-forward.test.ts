import { join } from 'node:path';
import { pino } from 'pino';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LATE } from '../../src/app/deadlines/clocks.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/app/process/clock.ts';
import { TOURNAMENT_PAUSE } from '../../src/app/tournaments/clock.ts';
import { startBot } from '../../src/bot.ts';
import { FastForward, monthAfter } from '../../src/demo/fast-forward.ts';
import { MovableClock } from '../../src/demo/movable-clock.ts';
import { SimulatedEntrants } from '../../src/demo/simulated-entrants.ts';
import { startStandIn } from '../../src/sandbox/index.ts';
import { scratchFolder } from '../support/scratch.ts';

describe('the movable clock', () => {
  it('fires the timers that a skip passes, in order and as on time', () => {
    const clock = new MovableClock();
    const calls: string[] = [];
    const after = (hours: number) => clock.after(hours * HOUR, (lateBy) => calls.push(`${hours}h ${lateBy}`));
    const [, , cancelThird, cancelLast] = [2, 1, 3, 30].map(after);
    cancelThird?.();
    clock.skip(DAY);
    cancelLast?.();
    expect(calls).toEqual(['1h 0', '2h 0']);
  });

  it('lets a timer run out by itself after a skip has shortened it', async () => {
    const clock = new MovableClock();
    const fired = new Promise((resolve) => clock.after(DAY, () => resolve('fired')));
    clock.skip(DAY - 50);
    expect(await fired).toBe('fired');
  });
});

it.each([
  ['2027-01-01T10:00:00.000Z', '2027-02-01T10:00:00.000Z'],
  ['2027-01-31T10:00:00.000Z', '2027-02-28T10:00:00.000Z'],
  ['2026-12-31T10:00:00.000Z', '2027-01-31T10:00:00.000Z'],
])('counts a month from %s', (from, to) => {
  expect(new Date(monthAfter(Date.parse(from))).toISOString()).toBe(to);
});

describe('with a list of deadlines', () => {
  /** The machine's time stands still, so that only skips move the clock. */
  function setUp(onDue: (due: number[], at: number) => void) {
    vi.useFakeTimers({ toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout'], now: 0 });
    onTestFinished(() => void vi.useRealTimers());
    const clock = new MovableClock();
    const due: number[] = [];
    const sweep = (): void => {
      clock.after(SECOND, sweep);
      for (const at of due.filter((time) => time <= clock.now())) onDue(due, at);
    };
    sweep();
    const bot = { idle: async () => {}, nextDeadline: () => (due.length > 0 ? Math.min(...due) : null) };
    const discord = { latencyMs: 250 };
    return { clock, due, discord, time: new FastForward(clock, bot, discord) };
  }

  it('stops at each one, also at one that another has created', async () => {
    const days: number[] = [];
    const { clock, due, time } = setUp((list, at) => {
      days.push(clock.now() / DAY);
      list[0] = at + DAY;
    });
    due.push(DAY);
    await time.to(3.5 * DAY);
    expect(days).toEqual([1, 2, 3]);
    expect(clock.now()).toBe(3.5 * DAY);
  });

  it('lets a paused drawing out before it leaps, at the start and after a deadline', async () => {
    const waits: number[] = [];
    const pause = (): void => {
      const from = clock.now();
      clock.after(TOURNAMENT_PAUSE, () => waits.push(clock.now() - from));
    };
    const { clock, due, time } = setUp((list) => {
      list.pop();
      pause();
    });
    due.push(HOUR);
    pause();
    await time.to(DAY);
    expect(waits.map((wait) => wait - TOURNAMENT_PAUSE > LATE)).toEqual([false, false]);
  });

  it('gives up at one that is never taken, and brings the latency back', async () => {
    const { due, time, discord } = setUp(() => {});
    due.push(HOUR);
    await expect(time.to(DAY)).rejects.toThrow('does not take');
    expect(discord.latencyMs).toBe(250);
  });

  it('takes no more in a real minute than the gateway has heartbeats for', async () => {
    const takenAt: number[] = [];
    const { due, time } = setUp((list, at) => {
      takenAt.push(Date.now());
      list[0] = at + HOUR;
    });
    due.push(HOUR);
    const moved = time.to(150 * HOUR);
    while (takenAt.length < 99) await new Promise(setImmediate);
    for (let turns = 0; turns < 500; turns++) await new Promise(setImmediate);
    vi.advanceTimersByTime(MINUTE);
    await moved;
    expect(takenAt).toHaveLength(150);
    expect(takenAt.filter((at) => at < MINUTE).length).toBeLessThan(114);
  });
});

describe('with the bot', () => {
  async function setUp() {
    const clock = new MovableClock();
    const discord = await startStandIn({ now: () => clock.now() });
    const channel = discord.addServer({ name: 'Club' }).addChannel({ name: 'games' });
    const lines: string[] = [];
    const log = pino({}, { write: (line) => void lines.push(line) });
    const { token, apiUrl } = discord;
    const databasePath = join(scratchFolder(), 'bot.db');
    const bot = await startBot({ token, apiUrl, databasePath, logLevel: 'info' }, { clock, log });
    onTestFinished(async () => {
      await bot.close();
      await discord.close();
    });
    lines.length = 0;
    const troubles = () => lines.filter((line) => /outage|"level":[456]0/.test(line));
    const ada = discord.addPerson({ name: 'Ada' });
    return { clock, discord, channel, bot, ada, troubles, time: new FastForward(clock, bot, discord) };
  }

  it('goes to the next deadline and no further, and stays put without one', async () => {
    const { clock, discord, channel, bot, ada, troubles, time } = await setUp();
    expect(await time.toNextDeadline()).toBe(false);
    expect(clock.ahead).toBe(0);

    await discord.run(ada, channel, 'play');
    await bot.idle();
    const endOfGame = bot.nextDeadline();
    const { message: lobby } = await discord.run(ada, channel, 'tournament');
    const open = lobby?.text;
    expect(await time.toNextDeadline()).toBe(true);
    expect(lobby?.text).not.toBe(open);
    expect(bot.nextDeadline()).toBe(endOfGame);
    expect(troubles()).toEqual([]);
  });

  it('runs a deserted tournament to its end within a month, as no outage, and plays on', async () => {
    const { clock, discord, channel, bot, ada, troubles, time } = await setUp();
    const { message: lobby } = await discord.run(ada, channel, 'tournament');
    if (!lobby) throw new Error('There is no lobby.');
    const entrants = new SimulatedEntrants(discord, channel, 0);
    entrants.stop();
    await entrants.join(['Ben', 'Cleo', 'Dan', 'Eve']);
    await discord.press(ada, lobby, 'Start');
    await bot.idle();
    expect(bot.nextDeadline()).not.toBeNull();

    const target = monthAfter(clock.now());
    await time.to(target);
    expect(clock.now()).toBeGreaterThanOrEqual(target);
    expect(bot.nextDeadline()).toBeNull();
    expect((await discord.run(ada, channel, 'play')).unanswered).toBe(false);
    expect(troubles()).toEqual([]);
    expect(discord.refusals).toEqual([]);
  });
});
