import type { RuleSet, ThrowId } from '../../rules/rule-set.ts';
import type { Random } from '../random.ts';
import { Forecast } from './forecast.ts';
import { History } from './history.ts';
import { decodeMemory, encodeMemory } from './memory.ts';
import { Network } from './network.ts';
import { Payoffs } from './payoffs.ts';
import { afterRound, boldness, NEW_PURSE, type Purse } from './purse.ts';
import { softmax } from './softmax.ts';
import weights from './weights.json' with { type: 'json' };

const FITTED = new Network(weights);
/** Throws whose expected scores are about this close share the play. */
const NEAR_TIE = 0.01;
const GRAIN = 2 ** 30;

/** The computer that learns one player's habits in one rule set. */
export class Reader {
  private readonly payoffs: Payoffs;
  private readonly history: History;
  private readonly state: Float32Array;
  private readonly forecast: Forecast;
  /** It may be handed on from another reader of the same player. */
  purse: Purse;

  /** A memory of null is a stranger. Only cross-validation passes another network. */
  constructor(rules: RuleSet, memory: Uint8Array | null, network: Network = FITTED) {
    this.payoffs = Payoffs.of(rules);
    const { purse, history, state } = memory
      ? decodeMemory(memory, this.payoffs.size, Forecast.stateLength(this.payoffs))
      : { purse: NEW_PURSE, history: new History(), state: Forecast.newState(this.payoffs) };
    this.purse = purse;
    this.state = state;
    this.history = history;
    this.forecast = new Forecast(this.payoffs, network, state);
    if (!memory) this.forecast.lookAhead(this.history);
  }

  /** What was learned, and what the reader may still lose, carry over. */
  startGame(): void {
    if (this.history.isAtStartOfGame) return;
    this.history.startGame();
    this.forecast.lookAhead(this.history);
  }

  /** The purse after the worst that the player can do to the next throw, for a round that will go unseen. */
  purseAtWorst(): Purse {
    const mix = this.mix();
    return afterRound(this.purse, -Math.max(...mix.map((_, place) => this.payoffs.scoreAgainst(place, mix))));
  }

  observe(person: ThrowId, own: ThrowId): void {
    const { payoffs } = this;
    const round = { person: payoffs.placeOf(person), own: payoffs.placeOf(own) };
    this.purse = afterRound(this.purse, -payoffs.scoreAgainst(round.person, this.mix()));
    this.forecast.learn(round.person);
    this.history.add(round);
    this.forecast.lookAhead(this.history);
  }

  /** The chance that `choose` gives each throw, in the rule set's order. */
  mix(): number[] {
    const { payoffs } = this;
    const chances = this.forecast.chances();
    const scores = chances.map((_, place) => payoffs.scoreAgainst(place, chances));
    const response = softmax(scores.map((score) => score / NEAR_TIE));
    const share = boldness(this.purse, Math.max(...scores), this.forecast.form());
    return payoffs.safeMix.map((safe, place) => (1 - share) * safe + share * (response[place] ?? 0));
  }

  choose(random: Random): ThrowId {
    const mix = this.mix();
    let left = random.below(GRAIN) / GRAIN;
    for (const [place, chance] of mix.entries()) {
      left -= chance;
      if (left < 0) return this.payoffs.idAt(place);
    }
    return this.payoffs.idAt(mix.indexOf(Math.max(...mix)));
  }

  toMemory(): Uint8Array {
    const { purse, history, state } = this;
    return encodeMemory({ purse, history, state }, this.payoffs.size);
  }
}
