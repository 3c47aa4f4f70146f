import { type Action, act, type MatchRefusal } from '../../match/act.ts';
import {
  type Duel,
  type Game,
  isAgainstReader,
  isDaily,
  type SoloGame,
  tournamentOf,
} from '../../match/game.ts';
import { type Ending, needsLots, type Round, roundInPlay, SEATS } from '../../match/match.ts';
import { afterPress, afterRound, type Pace } from '../../match/pace.ts';
import { pick, randomThrow } from '../../opponents/random.ts';
import { rivalThrow } from '../../opponents/rivals/habit.ts';
import type { ThrowId } from '../../rules/rule-set.ts';
import { countMatch, countRound } from '../../stats/ledger.ts';
import { monthOf } from '../../stats/period.ts';
import type { App } from '../app.ts';
import { paceSoFar, timeGame } from '../deadlines/clocks.ts';
import { SECOND } from '../process/clock.ts';
import { recordDuel } from '../records/ratings.ts';
import { reportResult } from '../tournaments/progress.ts';
import { withFinalStatus } from './rated-status.ts';
import { countReaderRound, learn, readerThrow } from './reader.ts';

// Everything here that changes a game is called inside a write.

/** The one way in which a match changes or ends. */
export function advance(app: App, before: Game, action: Action): Game | MatchRefusal {
  const match = act(before.match, action);
  if (typeof match === 'string') return match;
  const round = match.lastRound === before.match.lastRound ? null : match.lastRound;
  const game = round ? recordRound(app, { ...before, match }, round) : { ...before, match };
  if (match.ending) return recordEnding(app, game, match.ending);
  if (needsLots(match))
    return advance(app, game, { kind: 'ruling', reason: 'lot', winner: pick(SEATS, app.random) });
  if (game.kind === 'solo') return openSoloRound(app, game);
  const duel = { ...game, pace: paceAfter(app, { ...game, match: before.match }, action, round !== null) };
  // A live round has one clock for both players.
  if (round || !duel.pace.isLive) return saveAndTime(app, duel);
  app.store.games.save(duel);
  return duel;
}

/** Seals the computer's throw before any button for the round exists. */
export function openSoloRound(app: App, game: SoloGame): Game {
  return saveAndTime(app, withSealedThrow(app, game));
}

export function saveAndTime(app: App, game: Game): Game {
  app.store.games.save(game);
  timeGame(app, game);
  return game;
}

function paceAfter(app: App, before: Duel, action: Action, isRoundOver: boolean): Pace {
  const now = app.clock.now();
  const { isAccepted, locked } = before.match;
  // A throw that was made before the challenge was accepted does not show that its player is there.
  const soFar = isAccepted
    ? paceSoFar(app, before)
    : { ...before.pace, openedAt: locked[0] === null ? now : null };
  const pace = 'seat' in action ? afterPress(soFar, action.seat, now) : before.pace;
  return isRoundOver ? afterRound(pace, now, before.seconds * SECOND) : pace;
}

function withSealedThrow(app: App, game: SoloGame): SoloGame {
  const choice = computerThrow(app, game);
  const match = act(game.match, { kind: 'throw', seat: 1, round: roundInPlay(game.match), choice });
  if (typeof match === 'string') throw new Error(`The computer cannot throw in game ${game.id}: ${match}.`);
  return { ...game, match, nonce: app.random.nonce() };
}

function computerThrow(app: App, game: SoloGame): ThrowId {
  const { daily, match } = game;
  if (daily) return rivalThrow(daily.habit, match.lastRound, app.random);
  return isAgainstReader(game) ? readerThrow(app, game) : randomThrow(match.rules, app.random);
}

function recordRound(app: App, game: Game, round: Round): Game {
  const { store, clock } = app;
  const now = clock.now();
  store.games.addRound(game, round, now);
  countRound(store.tallies, game, round, monthOf(now));
  if (isAgainstReader(game)) {
    countReaderRound(app, game, round);
    // Other rounds are learned as the next throw is chosen.
    if (game.match.ending) learn(app, game);
  }
  return game.kind === 'solo' ? { ...game, nonce: null } : game;
}

function recordEnding(app: App, running: Game, ending: Ending): Game {
  const now = app.clock.now();
  const game = { ...(running.kind === 'duel' ? withFinalStatus(app, running) : running), endedAt: now };
  app.store.games.end(game.id, ending, now);
  countMatch(app.store.tallies, game, monthOf(now));
  saveAndTime(app, game);
  if (isDaily(game)) app.store.dailies.end(game);
  if (game.kind === 'solo') return game;
  recordDuel(app, game, now);
  const tournament = tournamentOf(game);
  if (tournament !== null) reportResult(app, tournament, game);
  return game;
}
