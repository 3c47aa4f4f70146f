import type { Game, SoloGame } from '../match/game.ts';
import { isUsedUp, type Round } from '../match/match.ts';
import { roundOutcome } from '../match/outcome.ts';
import { monthOf } from '../match/period.ts';
import { randomThrow } from '../opponents/random.ts';
import { Reader } from '../opponents/reader/reader.ts';
import { findTell, type Tell } from '../opponents/tell.ts';
import type { ThrowId } from '../rules/rule-set.ts';
import type { Actor, App } from './app.ts';

const ROUNDS_SEARCHED_FOR_TELL = 1000;

/** Teaches the reader the round just played, if any, and gives its next throw. Call it inside a write. */
export function readerThrow(app: App, game: SoloGame): ThrowId {
  const { rules, lastRound } = game.match;
  // A used-up round showed its choice and taught it nothing, so choosing again would repeat that choice.
  if (lastRound && isUsedUp(lastRound)) return randomThrow(rules, app.random);
  return learn(app, game).choose(app.random);
}

/** Teaches the reader the last round, or that a game has begun. Call it once for each, inside a write. */
export function learn(app: App, game: SoloGame): Reader {
  const { store } = app;
  const { id, player } = game;
  const { rules, lastRound } = game.match;
  const reader = new Reader(rules, store.reader.recall(player.id, rules.id));
  const [person, own] = lastRound?.throws ?? [];
  if (!lastRound) reader.startGame();
  else if (person && own) reader.observe(person, own);
  if (!rules.wording) guardBoard(app, game, reader);
  store.reader.keep(player.id, rules.id, reader.toMemory(), id);
  if (!lastRound) store.reader.trim(player.id);
  return reader;
}

/** The built-in sets feed one board, so they share one stake, and each month's board starts with no more than that. */
function guardBoard({ store, clock }: App, { player, match }: SoloGame, reader: Reader): void {
  const previous = match.lastRound ? undefined : store.reader.latestBuiltIn(player.id);
  if (previous)
    reader.inheritPurse(new Reader(store.ruleSets.get(previous), store.reader.recall(player.id, previous)));
  if (store.reader.roundsIn(player.id, monthOf(clock.now())) <= 1) reader.bankWinnings();
}

/** Call it inside a write. */
export function countReaderRound({ store, clock }: App, game: SoloGame, round: Round): void {
  const outcome = roundOutcome(round, 0);
  // A fresh memory is the easiest to beat, and own sets would be an endless supply of them.
  if (outcome && !game.match.rules.wording)
    store.reader.addStanding(game.server, game.player.id, monthOf(clock.now()), outcome);
}

/** Two games at once would give away each other's throws. */
export function openReaderGame({ store }: App, actor: Actor): Game | undefined {
  const player = store.players.find(actor.server, actor.userId);
  return player && store.games.find(store.reader.openGame(player.id) ?? 0);
}

export function tellOf({ store }: App, game: Game): Tell | null {
  return findTell(game.match.rules, store.games.lastRounds(game.id, ROUNDS_SEARCHED_FOR_TELL));
}

export function eraseMemory({ store }: App, actor: Actor): Promise<void> {
  return store.write(() => {
    const player = store.players.find(actor.server, actor.userId);
    if (player) store.reader.erase(player.id);
  });
}
