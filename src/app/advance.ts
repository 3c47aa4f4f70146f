import { type Action, act, type MatchRefusal } from '../match/act.ts';
import { type Game, isAgainstReader, type SoloGame } from '../match/game.ts';
import { type Ending, needsLots, type Round, roundInPlay, SEATS } from '../match/match.ts';
import { pick, randomThrow } from '../opponents/random.ts';
import { countMatch, countRound } from '../stats/ledger.ts';
import { monthOf } from '../stats/period.ts';
import type { App } from './app.ts';
import { DAY, MINUTE, SECOND } from './clock.ts';
import { withFinalStatus } from './rated-status.ts';
import { recordDuel } from './ratings.ts';
import { countReaderRound, learn, readerThrow } from './reader.ts';
import { Refusal } from './refusal.ts';
import { reportResult } from './tournaments/progress.ts';

// Everything here that changes a game is called inside a write.

export const SOLO_IDLE_TIME = DAY;
/** How long a challenge, or a wish for a rematch, stands. */
export const OFFER_PATIENCE = 10 * MINUTE;

export function loadGame(app: App, gameId: number): Game {
  const game = app.store.games.find(gameId);
  if (!game) throw new Refusal('game-gone');
  return game;
}

/** The one way in which a match changes or ends. */
export function advance(app: App, before: Game, action: Action): Game | MatchRefusal {
  const match = act(before.match, action);
  if (typeof match === 'string') return match;
  const round = match.lastRound === before.match.lastRound ? null : match.lastRound;
  const game = round ? recordRound(app, { ...before, match }, round) : { ...before, match };
  if (match.ending) return recordEnding(app, game, match.ending);
  if (needsLots(match))
    return advance(app, game, { kind: 'ruling', reason: 'lot', winner: pick(SEATS, app.random) });
  return round || !before.match.isAccepted ? openRound(app, game) : save(app, game);
}

/** Starts the clock, and seals the computer's throw before any button for the round exists. */
export function openRound(app: App, game: Game): Game {
  return restartClock(app, game.kind === 'solo' ? withSealedThrow(app, game) : game);
}

export function restartClock(app: App, game: Game): Game {
  return save(app, { ...game, dueAt: app.clock.now() + patienceOf(game) });
}

export function save(app: App, game: Game): Game {
  const saved = { ...game, revision: game.revision + 1 };
  app.store.games.save(saved);
  return saved;
}

function patienceOf(game: Game): number {
  if (game.kind === 'solo') return SOLO_IDLE_TIME;
  return game.match.isAccepted && !game.match.ending ? game.seconds * SECOND : OFFER_PATIENCE;
}

function withSealedThrow(app: App, game: SoloGame): SoloGame {
  const choice = isAgainstReader(game) ? readerThrow(app, game) : randomThrow(game.match.rules, app.random);
  const match = act(game.match, { kind: 'throw', seat: 1, round: roundInPlay(game.match), choice });
  if (typeof match === 'string') throw new Error(`The computer cannot throw in game ${game.id}: ${match}.`);
  return { ...game, match, nonce: app.random.nonce() };
}

function recordRound(app: App, game: Game, round: Round): Game {
  const { store, clock } = app;
  const now = clock.now();
  store.games.addRound(game.id, round, game.kind === 'solo' ? game.nonce : null, now);
  countRound(store.tallies, game, round, monthOf(now));
  if (isAgainstReader(game)) {
    countReaderRound(app, game, round);
    // Other rounds are learned as the next throw is chosen.
    if (game.match.ending) learn(app, game);
  }
  return game.kind === 'solo' ? { ...game, nonce: null, lastNonce: game.nonce } : game;
}

function recordEnding(app: App, running: Game, ending: Ending): Game {
  const now = app.clock.now();
  const game = { ...(running.kind === 'duel' ? withFinalStatus(app, running) : running), endedAt: now };
  app.store.games.end(game.id, ending, now);
  countMatch(app.store.tallies, game, monthOf(now));
  const saved = save(app, { ...game, dueAt: null });
  if (game.kind === 'solo') return saved;
  recordDuel(app, game, now);
  if (game.tournament !== null) reportResult(app, game.tournament, game);
  return loadGame(app, game.id);
}
