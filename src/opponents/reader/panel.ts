import type { Payoffs } from './payoffs.ts';
import { softmax } from './softmax.ts';

/** Otherwise a tip is the place of a throw. */
export const NO_TIP = -1;

/** A throw loses to a tip, equals it or beats it. Counting all three also catches a second-guesser. */
const RELATIONS = 3;
/** Each judge remembers how the tips fared for its own length of time. */
const JUDGES = [
  { decay: 0.998, sharpness: 0.35 },
  { decay: 0.96, sharpness: 0.45 },
];
const IMAGINED_ROUNDS = 4.5;
/** Keeps a long run of perfect tips from overflowing. */
const MOST_EVIDENCE = 600;
const POLL_RATE = 0.012;
const POLL_RETENTION = 0.998;

/** The judges, and the poll. */
export const PANEL_VOICES = JUDGES.length + 1;

/** Learns, for one player, how their throws relate to each of the tips. */
export class Panel {
  private readonly judges: { decay: number; sharpness: number; counts: Float32Array }[];
  private readonly pollWeights: Float32Array;

  static stateLength(tips: number): number {
    return PANEL_VOICES * tips * RELATIONS;
  }

  constructor(
    private readonly payoffs: Payoffs,
    private readonly tips: Float32Array,
    state: Float32Array,
  ) {
    const each = tips.length * RELATIONS;
    const part = (voice: number): Float32Array => state.subarray(voice * each, (voice + 1) * each);
    this.judges = JUDGES.map(({ decay, sharpness }, voice) => ({ decay, sharpness, counts: part(voice) }));
    this.pollWeights = part(JUDGES.length);
  }

  /** For each voice, the chance of each throw. */
  opinions(): number[][] {
    return [...this.judges.map(({ counts, sharpness }) => this.judge(counts, sharpness)), this.poll()];
  }

  learn(thrown: number): void {
    const { payoffs, tips, pollWeights } = this;
    const surprises = this.byTipAndRelation();
    this.poll().forEach((chance, place) => {
      for (let tip = 0; tip < payoffs.size; tip++) {
        const cell = tip * RELATIONS + payoffs.relation(place, tip);
        surprises[cell] = (surprises[cell] ?? 0) + (place === thrown ? 1 : 0) - chance;
      }
    });
    for (let source = 0; source < tips.length; source++) {
      const tip = (tips[source] ?? NO_TIP) | 0;
      if (tip === NO_TIP) continue;
      for (let relation = 0; relation < RELATIONS; relation++) {
        const cell = source * RELATIONS + relation;
        const step = POLL_RATE * (surprises[tip * RELATIONS + relation] ?? 0);
        pollWeights[cell] = POLL_RETENTION * (pollWeights[cell] ?? 0) + step;
      }
    }
    for (const { counts, decay } of this.judges) this.count(counts, decay, thrown);
  }

  private count(counts: Float32Array, decay: number, thrown: number): void {
    const { payoffs, tips } = this;
    for (let source = 0; source < tips.length; source++) {
      const tip = (tips[source] ?? NO_TIP) | 0;
      if (tip === NO_TIP) continue;
      const first = source * RELATIONS;
      for (let cell = first; cell < first + RELATIONS; cell++) counts[cell] = decay * (counts[cell] ?? 0);
      const seen = first + payoffs.relation(thrown, tip);
      counts[seen] = (counts[seen] ?? 0) + 1;
    }
  }

  /** Listens mostly to the tips whose record is furthest from chance, by a chi-squared measure. */
  private judge(counts: Float32Array, sharpness: number): number[] {
    const { payoffs, tips } = this;
    const equal = 1 / payoffs.size;
    const unequal = (1 - equal) / 2;
    const support = this.byTipAndRelation();
    for (let source = 0; source < tips.length; source++) {
      const tip = (tips[source] ?? NO_TIP) | 0;
      if (tip === NO_TIP) continue;
      const lost = (counts[source * RELATIONS] ?? 0) + IMAGINED_ROUNDS * unequal;
      const drew = (counts[source * RELATIONS + 1] ?? 0) + IMAGINED_ROUNDS * equal;
      const won = (counts[source * RELATIONS + 2] ?? 0) + IMAGINED_ROUNDS * unequal;
      const total = lost + drew + won;
      const chiSquared = ((lost * lost + won * won) / unequal + (drew * drew) / equal) / total - total;
      const weight = Math.exp(Math.min(MOST_EVIDENCE, sharpness * chiSquared)) / total;
      const cell = tip * RELATIONS;
      support[cell] = (support[cell] ?? 0) + weight * lost;
      support[cell + 1] = (support[cell + 1] ?? 0) + weight * drew;
      support[cell + 2] = (support[cell + 2] ?? 0) + weight * won;
    }
    const odds = this.spread(support, true).map((value) => value + Number.EPSILON);
    const total = odds.reduce((sum, value) => sum + value);
    return odds.map((value) => value / total);
  }

  /** Adds up all the tips, by online softmax regression. */
  private poll(): number[] {
    const { tips, pollWeights } = this;
    const support = this.byTipAndRelation();
    for (let source = 0; source < tips.length; source++) {
      const tip = (tips[source] ?? NO_TIP) | 0;
      if (tip === NO_TIP) continue;
      for (let relation = 0; relation < RELATIONS; relation++) {
        const cell = tip * RELATIONS + relation;
        support[cell] = (support[cell] ?? 0) + (pollWeights[source * RELATIONS + relation] ?? 0);
      }
    }
    return softmax(this.spread(support, false));
  }

  private byTipAndRelation(): number[] {
    return new Array<number>(this.payoffs.size * RELATIONS).fill(0);
  }

  /** Turns support for "a throw that beats rock" into support for each such throw, whole or shared out. */
  private spread(support: readonly number[], isShared: boolean): number[] {
    const { payoffs } = this;
    return payoffs.ids.map((_, place) => {
      let sum = 0;
      for (let tip = 0; tip < payoffs.size; tip++) {
        const value = support[tip * RELATIONS + payoffs.relation(place, tip)] ?? 0;
        sum += isShared ? value / payoffs.alike(place, tip) : value;
      }
      return sum;
    });
  }
}
