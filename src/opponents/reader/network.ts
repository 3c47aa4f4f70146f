export interface NetworkWeights {
  /** For each hidden unit in turn, a weight for every input. */
  readonly hidden: ArrayLike<number>;
  readonly biases: ArrayLike<number>;
  readonly output: ArrayLike<number>;
}

/** What people in general do: one hidden layer that scores a throw from its row of clues. */
export class Network {
  readonly hidden: Float64Array;
  readonly biases: Float64Array;
  readonly output: Float64Array;
  readonly inputs: number;

  constructor({ hidden, biases, output }: NetworkWeights) {
    this.hidden = Float64Array.from(hidden);
    this.biases = Float64Array.from(biases);
    this.output = Float64Array.from(output);
    this.inputs = hidden.length / output.length;
  }

  /** Scores one of the rows. Fitting also asks for each unit's activity. */
  score(rows: readonly number[], place: number, activity?: Float64Array): number {
    const { hidden, biases, output, inputs } = this;
    const row = place * inputs;
    let score = 0;
    // Two units at a time, since reading the row is half the cost.
    for (let unit = 0; unit < output.length; unit += 2) {
      let even = biases[unit] ?? 0;
      let odd = biases[unit + 1] ?? 0;
      for (let at = 0, cell = unit * inputs; at < inputs; at++, cell++) {
        const clue = rows[row + at] ?? 0;
        even += clue * (hidden[cell] ?? 0);
        odd += clue * (hidden[cell + inputs] ?? 0);
      }
      score += Math.max(0, even) * (output[unit] ?? 0) + Math.max(0, odd) * (output[unit + 1] ?? 0);
      if (activity) {
        activity[unit] = Math.max(0, even);
        activity[unit + 1] = Math.max(0, odd);
      }
    }
    return score;
  }
}
