import type { Duel, Game } from '../../match/game.ts';
import { awaitedSeats } from '../../match/match.ts';
import { afterWaiting, type Pace, pingTime, waitingLeft } from '../../match/pace.ts';
import type { DeadlineKind } from '../../store/deadlines.ts';
import { gameSubject, idOf, isGame, type Subject, tournamentSubject } from '../../store/subject.ts';
import { formatOf } from '../../tournament/formats.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { DAY, MINUTE, SECOND } from '../clock.ts';
import { loadGame, loadTournament } from '../load.ts';

// The only place where the length of a clock is worked out. Whatever starts one is called inside a write.

const LENGTHS = { solo: DAY, challenge: 10 * MINUTE, rematch: 10 * MINUTE, lobby: 30 * MINUTE } as const;
/** For a tournament's players to come back after an interruption. */
export const RECALL_MINUTES = 5;
/** A crowd presses a tournament's message, so it is drawn no more often than this. */
export const TOURNAMENT_PAUSE = 2 * SECOND;

interface Timing {
  readonly kind: DeadlineKind;
  readonly length: number;
}

interface Allowance {
  readonly isExtended?: 0 | 1;
  readonly notBefore?: number;
}

/** Starts the clock that fits the game's state, in place of any that is running. */
export function timeGame(app: App, game: Game, allowance?: Allowance): void {
  start(app, gameSubject(game.id), game.server, gameTiming(game, app.clock.now()), allowance);
}

export function timeTournament(app: App, tournament: Tournament, allowance?: Allowance): void {
  start(app, tournamentSubject(tournament.id), tournament.server, tournamentTiming(tournament), allowance);
}

/** For the short clocks, whose length does not depend on what is left of them. */
export function restartClock(app: App, subject: Subject, allowance?: Allowance): void {
  if (isGame(subject)) timeGame(app, loadGame(app, idOf(subject)), allowance);
  else timeTournament(app, loadTournament(app, idOf(subject)), allowance);
}

/** Players get one full clock from the moment that a slow drawing reaches them. Only one, so that it ends. */
export function allowForLateDrawing(app: App, subject: Subject, drawnFrom: number): void {
  const { kind, isExtended, startedAt = 0 } = app.store.deadlines.find(subject) ?? {};
  if ((kind === 'throw' || kind === 'round') && !isExtended && startedAt <= drawnFrom)
    restartClock(app, subject, { isExtended: 1 });
}

/** The duel's pace, with the time on its present clock counted as waited. An outage does not count. */
export function paceSoFar({ store, clock, outages }: App, { id, server, match, pace }: Duel): Pace {
  const until = outages.since(server) ?? clock.now();
  const elapsed = until - (store.deadlines.find(gameSubject(id))?.startedAt ?? until);
  return afterWaiting(pace, awaitedSeats(match), Math.max(elapsed, 0));
}

/** When the silent player's time is up, or a challenge expires. A ping may come first. */
export function shownDeadline({ store }: App, { id, match, pace }: Duel): number {
  const { kind, startedAt = 0, dueAt = 0 } = store.deadlines.find(gameSubject(id)) ?? {};
  return kind === 'ping' ? startedAt + waitingLeft(pace, awaitedSeats(match)) : dueAt;
}

function gameTiming(game: Game, now: number): Timing | null {
  if (game.kind === 'solo') return game.match.ending ? null : fixed('solo');
  const { match, pace, seconds, rematchAsker } = game;
  if (match.ending) return rematchAsker === null ? null : fixed('rematch');
  if (!match.isAccepted) return fixed('challenge');
  if (pace.isLive) return { kind: 'throw', length: seconds * SECOND };
  const awaited = awaitedSeats(match);
  const toPing = Math.min(...awaited.map((seat) => pingTime(pace, seat, seconds * SECOND))) - now;
  const left = waitingLeft(pace, awaited);
  return toPing < left ? { kind: 'ping', length: toPing } : { kind: 'waiting', length: left };
}

/** A round that is made of matches has only their clocks. */
function tournamentTiming(tournament: Tournament): Timing | null {
  if (tournament.ending) return null;
  if (!tournament.play) return fixed('lobby');
  return formatOf(tournament).throws
    ? { kind: 'round', length: tournament.seconds * SECOND + TOURNAMENT_PAUSE }
    : null;
}

function fixed(kind: keyof typeof LENGTHS): Timing {
  return { kind, length: LENGTHS[kind] };
}

function start(
  app: App,
  subject: Subject,
  server: string,
  timing: Timing | null,
  allowance: Allowance = {},
): void {
  const { deadlines } = app.store;
  if (!timing) {
    deadlines.remove(subject);
    return;
  }
  const { kind, length } = timing;
  const isShort = kind === 'throw' || kind === 'round';
  const { isExtended = 0, notBefore = (isShort && deadlines.find(subject)?.notBefore) || 0 } = allowance;
  const startedAt = app.clock.now();
  const dueAt = Math.max(startedAt + Math.max(length, 0), notBefore);
  deadlines.put({ subject, kind, server, startedAt, dueAt, isExtended, notBefore });
}
