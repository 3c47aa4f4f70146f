import type { Game } from '../match/game.ts';
import type { Round } from '../match/match.ts';
import { matchOutcome, roundOutcome } from '../match/outcome.ts';
import { monthOf } from '../match/period.ts';
import type { App } from './app.ts';

export function countRound({ store, clock }: App, game: Game, round: Round): void {
  const outcome = roundOutcome(round, 0);
  const [choice] = round.throws;
  if (!outcome || !choice) return;
  const month = monthOf(clock.now());
  store.tallies.add(game.player.id, month, 'rounds:computer', outcome);
  store.tallies.addThrow(game.player.id, game.match.rules.id, choice);
  store.standings.add(game.server, game.player.id, month, outcome);
}

export function countMatch({ store, clock }: App, game: Game): void {
  const outcome = matchOutcome(game.match, 0);
  if (outcome) store.tallies.add(game.player.id, monthOf(clock.now()), 'matches:computer', outcome);
}
