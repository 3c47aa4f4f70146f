import { type Habit, LONGEST, RELATION_ROUNDS, type Span, Track } from './habits.ts';
import { type History, KEPT_ROUNDS, NEW_GAME } from './history.ts';
import type { Payoffs } from './payoffs.ts';

const MAX_DEPTH = 8;
const SYMBOLS = 16;
/** On every track, the symbol for "nothing": between games, and before the first round. */
const BLANK = 15;
const STRIDE = KEPT_ROUNDS + 1;

/**
 * For each track and moment, the eight symbols that led up to it: four bits each, the latest on top, so that
 * one XOR compares two pasts. Allocating this on every click would cost more than filling it, so it is shared.
 */
const trails = new Int32Array(Object.keys(Track).length * STRIDE);
const counts = new Float64Array((MAX_DEPTH + 1) * SYMBOLS);

/** Weighted counts of what followed moments like the present one. Only the newest Tally is valid. */
export class Tally {
  private readonly rounds: number;
  private longest = 0;

  constructor(
    private readonly payoffs: Payoffs,
    { entries }: History,
  ) {
    this.rounds = entries.length;
    traceThrows(entries);
    traceRelations(entries, payoffs);
  }

  take({ given, next }: Habit, { weights }: Span): void {
    const one = given[0] * STRIDE + this.rounds;
    const other = given[1] * STRIDE + this.rounds;
    const sequel = next * STRIDE + this.rounds;
    const oneNow = trails[one] ?? 0;
    const otherNow = trails[other] ?? 0;
    const ages = Math.min(weights.length, this.rounds);
    counts.fill(0);
    for (let age = 0; age < ages; age++) {
      const unlike = ((trails[one - age - 1] ?? 0) ^ oneNow) | ((trails[other - age - 1] ?? 0) ^ otherNow);
      const cell = (Math.clz32(unlike) >> 2) * SYMBOLS + ((trails[sequel - age] ?? 0) >>> 28);
      counts[cell] = (counts[cell] ?? 0) + (weights[age] ?? 0);
    }
    // A match is also a match at every lesser depth.
    const symbols = this.payoffs.size;
    this.longest = 0;
    for (let depth = MAX_DEPTH; depth > 0; depth--) {
      for (let cell = depth * SYMBOLS; cell < depth * SYMBOLS + symbols; cell++) {
        const count = counts[cell] ?? 0;
        if (this.longest === 0 && count > 0) this.longest = depth;
        counts[cell - SYMBOLS] = (counts[cell - SYMBOLS] ?? 0) + count;
      }
    }
  }

  count(depth: number, symbol: number): number {
    return counts[(depth === LONGEST ? this.longest : depth) * SYMBOLS + symbol] ?? 0;
  }
}

function extend(track: Track, moment: number, symbol: number): void {
  const at = track * STRIDE + moment;
  trails[at + 1] = (symbol << 28) | ((trails[at] ?? 0) >>> 4);
}

function traceThrows(entries: readonly number[]): void {
  for (const track of [Track.person, Track.own]) trails[track * STRIDE] = -1;
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at] ?? NEW_GAME;
    extend(Track.person, at, entry >> 4);
    extend(Track.own, at, entry & 15);
  }
}

function traceRelations(entries: readonly number[], payoffs: Payoffs): void {
  const relation = (one: number, other: number): number =>
    one === BLANK || other === BLANK ? BLANK : payoffs.relation(one, other);
  const start = Math.max(0, entries.length - RELATION_ROUNDS - MAX_DEPTH);
  for (const track of [Track.outcome, Track.step, Track.answer, Track.ownStep])
    trails[track * STRIDE + start] = -1;
  let last = NEW_GAME;
  for (let at = start; at < entries.length; at++) {
    const entry = entries[at] ?? NEW_GAME;
    extend(Track.outcome, at, relation(entry >> 4, entry & 15));
    extend(Track.step, at, relation(entry >> 4, last >> 4));
    extend(Track.answer, at, relation(entry >> 4, last & 15));
    extend(Track.ownStep, at, relation(entry & 15, last & 15));
    if (entry !== NEW_GAME) last = entry;
  }
}
