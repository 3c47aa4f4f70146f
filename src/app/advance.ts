import { type Action, act, type MatchRefusal } from '../match/act.ts';
import type { Game } from '../match/game.ts';
import { roundInPlay } from '../match/match.ts';
import { randomThrow } from '../opponents/random.ts';
import type { App } from './app.ts';
import { DAY } from './clock.ts';
import { countMatch, countRound } from './count.ts';

export const SOLO_PATIENCE = DAY;

/** The one way in which a game in play changes or ends. Call it inside a write. */
export function advance(app: App, before: Game, action: Action): Game | MatchRefusal {
  const match = act(before.match, action);
  if (typeof match === 'string') return match;
  let game: Game = { ...before, match };
  if (match.lastRound && match.lastRound !== before.match.lastRound) {
    app.store.games.addRound(game.id, match.lastRound, game.nonce, app.clock.now());
    countRound(app, game, match.lastRound);
    game = { ...game, nonce: null, lastNonce: game.nonce };
  }
  if (!match.ending) return openRound(app, game);
  countMatch(app, game);
  return save(app, { ...game, dueAt: null });
}

/** Seals the computer's throw and starts the clock, before any button for the round exists. */
export function openRound(app: App, game: Game): Game {
  const choice = randomThrow(game.match.rules, app.random);
  const match = act(game.match, { kind: 'throw', seat: 1, round: roundInPlay(game.match), choice });
  if (typeof match === 'string') throw new Error(`The computer cannot throw in game ${game.id}: ${match}.`);
  return save(app, { ...game, match, nonce: app.random.nonce(), dueAt: app.clock.now() + SOLO_PATIENCE });
}

export function save(app: App, game: Game): Game {
  const saved = { ...game, revision: game.revision + 1 };
  app.store.games.save(saved, app.clock.now());
  return saved;
}
