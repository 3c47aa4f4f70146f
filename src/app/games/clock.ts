import { nextPingAt } from '../../match/absence.ts';
import { startOf } from '../../match/daily.ts';
import { type Game, isDaily, secondsOf } from '../../match/game.ts';
import { roundInPlay, timeForRound } from '../../match/match.ts';
import { gameSubject } from '../../store/tables/games.ts';
import type { Writing } from '../app.ts';
import { setClock, type Timing } from '../deadlines/clocks.ts';
import { DAY, MINUTE } from '../process/clock.ts';

const CHALLENGE = { unthrown: 10 * MINUTE, thrown: DAY };

/** Starts the clock that fits the game's state. A timed round lasts at least `least`. */
export function timeGame(app: Writing, game: Game, least = 0): void {
  setClock(app, gameSubject(game.id), game.server, timingOf(game, app.clock.now(), least));
}

function timingOf(game: Game, now: number, least: number): Timing | null {
  const { match } = game;
  if (match.ending) return null;
  if (isDaily(game)) return { kind: 'calendar', dueAt: startOf(game.daily.day + 1) };
  if (game.kind === 'solo') return { kind: 'idle', dueAt: now + DAY };
  if (!match.isAccepted)
    return { kind: 'offer', dueAt: now + CHALLENGE[match.locked[0] === null ? 'unthrown' : 'thrown'] };
  const [seconds, wakeAt] = [secondsOf(game), nextPingAt(game)];
  if (seconds === null) return { kind: 'turn', dueAt: now + DAY, wakeAt };
  return { kind: 'short', dueAt: now + Math.max(timeForRound(roundInPlay(match), seconds), least), wakeAt };
}
