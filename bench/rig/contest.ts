import type { BotProcess } from './bot-process.ts';
import { clickThrough, type Player } from './crowd.ts';
import { median } from './measure.ts';

export const AT_ONCE = 100;

export interface Slice {
  readonly cpuPerClick: number;
  readonly clicksPerWaking: number;
}

export interface Contender {
  readonly bot: BotProcess;
  readonly crowd: readonly Player[];
  readonly slices: Slice[];
}

/** Everyone clicks so many times, with the bot held back so that it always wakes to a backlog. */
export function runSlice({ bot, crowd }: Contender, times: number): Promise<Slice> {
  return timeSlice(bot, crowd.length * times, () =>
    clickThrough(bot.discord, crowd, { times, atOnce: AT_ONCE }),
  );
}

/** The same for any load that makes so many clicks or commands, each to be answered with one request. */
export async function timeSlice(bot: BotProcess, clicks: number, load: () => Promise<void>): Promise<Slice> {
  const requestsBefore = bot.discord.requestCount;
  const before = await bot.usage({ holdBack: true });
  await load();
  const after = await bot.usage({ holdBack: false });
  const requests = bot.discord.requestCount - requestsBefore;
  if (requests !== clicks) throw new Error(`${clicks} clicks took ${requests} requests.`);
  return {
    cpuPerClick: (after.cpuMs - before.cpuMs) / clicks,
    clicksPerWaking: clicks / (after.pauses - before.pauses),
  };
}

/** The contenders take turns, in an order that reverses each time. */
export async function interleave(
  contenders: readonly Contender[],
  turns: number,
  times: number,
): Promise<void> {
  for (let turn = 0; turn < turns; turn++) {
    for (const contender of turn % 2 ? contenders.toReversed() : contenders) {
      contender.slices.push(await runSlice(contender, times));
    }
  }
}

/** One ratio of CPU per click for each turn. */
export function costRatios(one: Contender, other: Contender): number[] {
  return one.slices.map(
    ({ cpuPerClick }, turn) => cpuPerClick / (other.slices[turn]?.cpuPerClick ?? Number.NaN),
  );
}

export function summary({ slices }: Contender): Record<string, number> {
  const typical = (figure: keyof Slice, scale: number): number =>
    Math.round(scale * median(slices.map((slice) => slice[figure])));
  return {
    'CPU µs per click': typical('cpuPerClick', 1000),
    'clicks per waking': typical('clicksPerWaking', 1),
  };
}
