import { Clues, TIPS } from './clues.ts';
import type { History } from './history.ts';
import type { Network } from './network.ts';
import { PANEL_VOICES, Panel } from './panel.ts';
import type { Payoffs } from './payoffs.ts';
import { softmax } from './softmax.ts';

/** The network speaks twice: as fitted, and half as sure, for people with weaker habits. */
const CONFIDENCES = [1, 0.5];
/** The trust in each voice with a stranger: the network's two, then the panel's. */
const FIRST_TRUST = [0.68, 0.24, ...new Array<number>(PANEL_VOICES).fill(0.08 / PANEL_VOICES)];
const VOICES = FIRST_TRUST.length;
/** This much trust is dealt out afresh each round, so that a voice can come back. */
const FORGIVENESS = 0.003;
/** A lead over blind guessing, as a log likelihood ratio, that counts as full form. A stranger's starts here. */
const CONVINCING_LEAD = 1.5;
/** Any more is forgotten, so that a few bad rounds end the best of runs. */
const LONGEST_LEAD = 6;

/** Estimates the person's next throw, as a Bayesian mixture of voices. All that it knows is in `state`. */
export class Forecast {
  private readonly trust: Float32Array;
  private readonly lead: Float32Array;
  /** Opinions and tips concern the coming round. They are kept so as to be worked out once. */
  private readonly opinions: Float32Array;
  private readonly tips: Float32Array;
  private readonly panel: Panel;

  static stateLength({ size }: Payoffs): number {
    return VOICES + 1 + VOICES * size + TIPS + Panel.stateLength(TIPS);
  }

  /** Call `lookAhead` before asking it anything. */
  static newState(payoffs: Payoffs): Float32Array {
    const state = new Float32Array(Forecast.stateLength(payoffs));
    state.set([...FIRST_TRUST, CONVINCING_LEAD]);
    return state;
  }

  constructor(
    private readonly payoffs: Payoffs,
    private readonly network: Network,
    state: Float32Array,
  ) {
    let used = 0;
    const take = (length: number): Float32Array => {
      used += length;
      return state.subarray(used - length, used);
    };
    this.trust = take(VOICES);
    this.lead = take(1);
    this.opinions = take(VOICES * payoffs.size);
    this.tips = take(TIPS);
    this.panel = new Panel(payoffs, this.tips, take(Panel.stateLength(TIPS)));
  }

  /** The chance of each throw. */
  chances(): number[] {
    return this.payoffs.ids.map((_, place) => this.chanceOf(place));
  }

  /** From 0, when it has lately done no better than blind guessing, to 1. */
  form(): number {
    return Math.min(1, (this.lead[0] ?? 0) / CONVINCING_LEAD);
  }

  learn(thrown: number): void {
    const chance = this.chanceOf(thrown);
    const lead = (this.lead[0] ?? 0) + Math.log(chance * this.payoffs.size);
    this.lead[0] = Math.max(0, Math.min(LONGEST_LEAD, lead));
    FIRST_TRUST.forEach((first, voice) => {
      this.trust[voice] = ((1 - FORGIVENESS) * this.backing(voice, thrown)) / chance + FORGIVENESS * first;
    });
    this.panel.learn(thrown);
  }

  /** To be called whenever the history has changed. Gives what the network was shown, for fitting. */
  lookAhead(history: History): readonly number[] {
    const { payoffs, network } = this;
    const clues = new Clues(payoffs, history, this.tips);
    const learned = this.panel.opinions();
    const rows = clues.rowsWith(learned);
    const scores = payoffs.ids.map((_, place) => network.score(rows, place));
    const fitted = CONFIDENCES.map((confidence) => softmax(scores.map((score) => score * confidence)));
    [...fitted, ...learned].forEach((opinion, voice) => {
      this.opinions.set(opinion, voice * payoffs.size);
    });
    return rows;
  }

  private chanceOf(place: number): number {
    return FIRST_TRUST.reduce((sum, _, voice) => sum + this.backing(voice, place), 0);
  }

  private backing(voice: number, place: number): number {
    return (this.trust[voice] ?? 0) * (this.opinions[voice * this.payoffs.size + place] ?? 0);
  }
}
