import { randomThrow } from '../../src/opponents/random.ts';
import { CLUES } from '../../src/opponents/reader/clues.ts';
import { Forecast } from '../../src/opponents/reader/forecast.ts';
import { History } from '../../src/opponents/reader/history.ts';
import { Network } from '../../src/opponents/reader/network.ts';
import { Payoffs } from '../../src/opponents/reader/payoffs.ts';
import { softmax } from '../../src/opponents/reader/softmax.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import type { Recording } from './recording.ts';
import { SeededRandom } from './seeded-random.ts';

const UNITS = 16;
const EPOCHS = 8;
const BATCH = 256;
const RATE = 0.008;
const WEIGHT_DECAY = 0.1;
/** Short games are the common ones, so the first rounds are shown more often. */
const OPENING_ROUNDS = 12;
const OPENING_REPEATS = 3;
/** People who have found a fixed pattern teach little, so later rounds of those games are sampled. */
const LESSER_FROM_ROUND = 30;
const LESSER_SHARE = 0.4;
const BLUR = 0.35;
const BLURRED_SHARE = 0.3;

export interface Example {
  readonly rows: readonly number[];
  readonly thrown: number;
  /** How many times, on average, it is shown in an epoch. */
  readonly showings: number;
}

function blankNetwork(fill: (scale: number) => number = () => 0): Network {
  return new Network({
    hidden: Array.from({ length: UNITS * CLUES }, () => fill(0.09)),
    biases: Array.from({ length: UNITS }, () => 0),
    output: Array.from({ length: UNITS }, () => fill(0.35)),
  });
}

/** A game, and a copy with some of the person's throws made random: many people have weaker habits. */
export function examplesOf(recording: Recording, isLesser: boolean, random: SeededRandom): Example[] {
  if (isLesser) return watch(recording, (round) => (round < LESSER_FROM_ROUND ? 1 : LESSER_SHARE));
  const blurred = recording.map(({ person, other }) => ({
    person: random.fraction() < BLUR ? randomThrow(CLASSIC, random) : person,
    other,
  }));
  return [...watch(recording, () => 1), ...watch(blurred, () => BLURRED_SHARE)];
}

/** What the network would have been shown before each round. None of it depends on the network. */
function watch(recording: Recording, shareOf: (round: number) => number): Example[] {
  const payoffs = Payoffs.of(CLASSIC);
  const history = new History();
  const forecast = new Forecast(payoffs, blankNetwork(), Forecast.newState(payoffs));
  return recording.map(({ person, other }, round) => {
    const thrown = payoffs.placeOf(person);
    const showings = shareOf(round) * (round < OPENING_ROUNDS ? OPENING_REPEATS : 1);
    const example = { rows: forecast.lookAhead(history), thrown, showings };
    forecast.learn(thrown);
    history.add({ person: thrown, own: payoffs.placeOf(other) });
    return example;
  });
}

/** Minimises the log loss with AdamW. The same examples give the same network. */
export function train(examples: readonly Example[]): Network {
  const random = new SeededRandom(1);
  const network = blankNetwork((scale) => scale * (2 * random.fraction() - 1));
  const gradient = blankNetwork();
  const steppers = (['hidden', 'biases', 'output'] as const).map((part) =>
    adam(network[part], gradient[part]),
  );
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const shown = examples
      .flatMap((example) => Array<Example>(Math.floor(example.showings + random.fraction())).fill(example))
      .map((example) => ({ example, turn: random.fraction() }))
      .sort((one, other) => one.turn - other.turn);
    for (let start = 0; start < shown.length; start += BATCH) {
      for (const { example } of shown.slice(start, start + BATCH)) addGradient(network, example, gradient);
      for (const step of steppers) step(RATE * (1 - (epoch + start / shown.length) / EPOCHS));
    }
  }
  const rounded = (values: Float64Array): Float64Array =>
    values.map((value) => Math.round(value * 1000) / 1000);
  const { hidden, biases, output } = network;
  return new Network({ hidden: rounded(hidden), biases: rounded(biases), output: rounded(output) });
}

const activities = CLASSIC.throws.map(() => new Float64Array(UNITS));

function addGradient(network: Network, { rows, thrown }: Example, { hidden, biases, output }: Network): void {
  const chances = softmax(activities.map((activity, place) => network.score(rows, place, activity)));
  for (const [place, activity] of activities.entries()) {
    const error = (chances[place] ?? 0) - (place === thrown ? 1 : 0);
    const row = place * CLUES;
    for (let unit = 0; unit < UNITS; unit++) {
      const level = activity[unit] ?? 0;
      if (level === 0) continue;
      const blame = error * (network.output[unit] ?? 0);
      const first = unit * CLUES;
      output[unit] = (output[unit] ?? 0) + error * level;
      biases[unit] = (biases[unit] ?? 0) + blame;
      for (let at = 0; at < CLUES; at++) {
        hidden[first + at] = (hidden[first + at] ?? 0) + blame * (rows[row + at] ?? 0);
      }
    }
  }
}

/** Gives a function that steps the weights against the gradient, and clears the gradient. */
function adam(weights: Float64Array, gradient: Float64Array): (rate: number) => void {
  const means = new Float64Array(weights.length);
  const squares = new Float64Array(weights.length);
  let steps = 0;
  return (rate) => {
    const warmth = 1 - 0.99 ** ++steps;
    gradient.forEach((slope, at) => {
      const mean = 0.9 * (means[at] ?? 0) + 0.1 * slope;
      const square = 0.99 * (squares[at] ?? 0) + 0.01 * slope * slope;
      means[at] = mean;
      squares[at] = square;
      weights[at] =
        (weights[at] ?? 0) * (1 - rate * WEIGHT_DECAY) - (rate * mean) / (Math.sqrt(square / warmth) + 1e-6);
    });
    gradient.fill(0);
  };
}
