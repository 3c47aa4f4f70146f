import { HABITS, type Habit, Track } from './habits.ts';
import type { History, Round } from './history.ts';
import { NO_TIP, PANEL_VOICES } from './panel.ts';
import type { Payoffs } from './payoffs.ts';
import { Tally } from './tally.ts';

const LAGS = 4;
/** People favour some throws by name, above all in their first round. */
const NAMED_THROWS = ['rock', 'paper', 'scissors'];
const MOOD_ROUNDS = 12;
const MOOD_DECAY = 0.8;
const SITUATION_CLUES = 7;

const isAboutComputer = ({ next }: Habit): boolean => next === Track.own || next === Track.ownStep;
const readings = (habits: readonly Habit[]): number =>
  habits.flatMap(({ spans }) => spans.flatMap(({ depths }) => depths)).length;

export const TIPS = 2 * readings(HABITS) + 2 * LAGS;
export const CLUES =
  readings(HABITS) +
  readings(HABITS.filter(isAboutComputer)) +
  4 * LAGS +
  2 * NAMED_THROWS.length +
  SITUATION_CLUES +
  PANEL_VOICES;

/**
 * Reads a history in two forms. For the network, a row of numbers for each throw that the person might
 * make, scaled to about ±1. For the panel, tips: the one throw that a piece of evidence points to.
 */
export class Clues {
  private readonly rows: number[];
  /** The evidence in hand, for each throw. */
  private readonly votes: number[];
  private column = 0;
  private source = 0;

  /** Fills `tips`. */
  constructor(
    private readonly payoffs: Payoffs,
    history: History,
    private readonly tips: Float32Array,
  ) {
    this.rows = new Array<number>(payoffs.size * CLUES).fill(Number.NaN);
    this.votes = new Array<number>(payoffs.size).fill(Number.NaN);
    const latest = history.latest(MOOD_ROUNDS);
    const tally = new Tally(payoffs, history);
    for (const habit of HABITS) this.noteHabit(habit, tally, latest[0] ?? { person: 0, own: 0 });
    this.noteLatestThrows(latest);
    this.noteNames(history.entries.length === 0);
    this.noteSituation(history.entries.length, latest);
  }

  /** The rows, one after another, completed with what the panel made of the tips. */
  rowsWith(opinions: readonly (readonly number[])[]): readonly number[] {
    for (const opinion of opinions) {
      for (const [place, chance] of opinion.entries()) this.votes[place] = chance;
      this.noteVotes(3);
    }
    return this.rows;
  }

  private noteHabit(habit: Habit, tally: Tally, last: Round): void {
    const { payoffs, votes } = this;
    const isThrow = habit.next === Track.person || habit.next === Track.own;
    const from = habit.next === Track.step ? last.person : last.own;
    for (const span of habit.spans) {
      tally.take(habit, span);
      for (const depth of span.depths) {
        // Starting at one keeps a few sightings from looking like certainty.
        let total = 1;
        for (let place = 0; place < payoffs.size; place++) {
          const count = isThrow
            ? tally.count(depth, place)
            : tally.count(depth, payoffs.relation(place, from)) / payoffs.alike(place, from);
          votes[place] = count;
          total += count;
        }
        this.noteVotes(1.7 / total);
        this.tipByLastClue(1);
        // The second tip is the best answer to the computer's habit, or the throw that the person is "due".
        if (isAboutComputer(habit)) this.noteScoresAgainstVotes(1 / total);
        this.tipByLastClue(isAboutComputer(habit) ? 1 : -1);
      }
    }
  }

  private noteLatestThrows(latest: readonly Round[]): void {
    for (let lag = 0; lag < LAGS; lag++) {
      for (const thrown of [latest[lag]?.person, latest[lag]?.own]) {
        this.voteFor(thrown ?? -1);
        this.noteVotes(1.4);
        this.tipByLastClue(1);
        this.noteScoresAgainstVotes(0.8);
      }
    }
  }

  private noteNames(isFirstRound: boolean): void {
    for (const id of NAMED_THROWS) {
      this.voteFor(this.payoffs.ids.indexOf(id));
      this.noteVotes(0.3);
      this.noteVotes(isFirstRound ? 2 : 0);
    }
  }

  private noteSituation(seen: number, latest: readonly Round[]): void {
    const scores = latest.map(({ person, own }) => this.payoffs.score(person, own));
    this.noteForAll(3 / (3 + seen));
    this.noteForAll(30 / (30 + seen));
    this.noteForAll(0.4 * scores.reduceRight((mood, score) => MOOD_DECAY * mood + score, 0));
    for (const score of [scores[0], scores[1]]) {
      this.noteForAll(score ?? 0);
      this.noteForAll(score === undefined ? 0 : Math.abs(score) - 2 / 3);
    }
  }

  private voteFor(chosen: number): void {
    for (let place = 0; place < this.payoffs.size; place++) this.votes[place] = place === chosen ? 1 : 0;
  }

  /** How far each throw's votes are from the mean. */
  private noteVotes(scale: number): void {
    const { votes, rows } = this;
    const column = this.column++;
    let total = 0;
    for (let place = 0; place < votes.length; place++) total += votes[place] ?? 0;
    const mean = total / votes.length;
    for (let place = 0; place < votes.length; place++) {
      rows[place * CLUES + column] = ((votes[place] ?? 0) - mean) * scale;
    }
  }

  /** How each throw would fare against the throws voted for. */
  private noteScoresAgainstVotes(scale: number): void {
    const column = this.column++;
    for (let place = 0; place < this.payoffs.size; place++) {
      this.rows[place * CLUES + column] = this.payoffs.scoreAgainst(place, this.votes) * scale;
    }
  }

  private noteForAll(value: number): void {
    const column = this.column++;
    for (let place = 0; place < this.payoffs.size; place++) this.rows[place * CLUES + column] = value;
  }

  /** Tips the throw for which the last clue is highest, or with -1 lowest. A tie gives no tip. */
  private tipByLastClue(sign: 1 | -1): void {
    let best = Number.NEGATIVE_INFINITY;
    let tip = NO_TIP;
    for (let place = 0; place < this.payoffs.size; place++) {
      const value = sign * (this.rows[place * CLUES + this.column - 1] ?? 0);
      if (value < best) continue;
      tip = value > best ? place : NO_TIP;
      best = value;
    }
    this.tips[this.source++] = tip;
  }
}
