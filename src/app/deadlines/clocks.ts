import { startOf } from '../../match/daily.ts';
import { type Duel, type Game, pingedPlayers } from '../../match/game.ts';
import { awaitedSeats } from '../../match/match.ts';
import { afterWaiting, type Pace, pingTime, waitingLeft } from '../../match/pace.ts';
import type { Schedule } from '../../schedule/schedule.ts';
import { throwersOf } from '../../settle/play.ts';
import type { Settle } from '../../settle/settle.ts';
import { monthAfter, startOfMonth } from '../../stats/period.ts';
import type { Season } from '../../stats/season.ts';
import {
  gameSubject,
  idOf,
  kindOf,
  type Subject,
  seasonSubject,
  settleSubject,
  tournamentSubject,
} from '../../store/subject.ts';
import { type Deadline, type DeadlineKind, SHORT_KINDS } from '../../store/tables/deadlines.ts';
import type { MessagePlace } from '../../store/tables/messages.ts';
import { formatOf } from '../../tournament/formats.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { loadGame, loadSettle, loadTournament } from '../load.ts';
import { DAY, MINUTE, SECOND } from '../process/clock.ts';

// The only place where the length of a clock is worked out. Whatever starts one is called inside a write.

const LENGTHS = {
  solo: DAY,
  challenge: 10 * MINUTE,
  rematch: 10 * MINUTE,
  lobby: 30 * MINUTE,
  'settle-open': 10 * MINUTE,
  settle: MINUTE,
  reveal: 5 * SECOND,
} as const;
/** A change that took longer than this to show has cost its players time. */
export const LATE = 3 * SECOND;
/** After an interruption this long, players cannot be expected to be there still. */
export const LONG_OUTAGE = MINUTE;
/** For a tournament's players to come back after an interruption. */
export const RECALL_MINUTES = 5;
/** A crowd presses a tournament's message, so it is drawn no more often than this. */
export const TOURNAMENT_PAUSE = 2 * SECOND;
/** How long before a scheduled start people are called. */
export const REMINDER_LEAD = 10 * MINUTE;
/** A last standing's first round lasts at least this long, since its players have only just been pinged. */
const FIRST_ROUND = MINUTE;
/** Lets the month's last dailies close first. */
const SEASON_GRACE = 5 * MINUTE;

interface Timing {
  readonly kind: DeadlineKind;
  readonly length: number;
}

interface Allowance {
  readonly extensions?: number;
  readonly notBefore?: number;
}

/** Starts the clock that fits the game's state, in place of any that is running. */
export function timeGame(app: App, game: Game, allowance?: Allowance): void {
  start(app, gameSubject(game.id), game.server, gameTiming(game, app.clock.now()), allowance);
}

export function timeTournament(app: App, tournament: Tournament, allowance?: Allowance): void {
  start(
    app,
    tournamentSubject(tournament.id),
    tournament.server,
    tournamentTiming(tournament, app.clock.now()),
    allowance,
  );
}

/** How much longer the last round's result has to stay up, once all have thrown in this one. */
export function resultTimeLeft({ store, clock }: App, { id }: Tournament): number {
  const { kind, startedAt = 0, dueAt = 0 } = store.deadlines.find(tournamentSubject(id)) ?? {};
  return (kind === 'reveal' ? dueAt : startedAt + TOURNAMENT_PAUSE + LENGTHS.reveal) - clock.now();
}

export function timeReveal(app: App, tournament: Tournament): void {
  const { id, server } = tournament;
  start(app, tournamentSubject(id), server, { kind: 'reveal', length: resultTimeLeft(app, tournament) });
}

export function timeSeason(app: App, { id, server, month }: Season): void {
  const length = startOfMonth(monthAfter(month)) + SEASON_GRACE - app.clock.now();
  start(app, seasonSubject(id), server, { kind: 'season', length });
}

export function timeSettle(app: App, { id, server, play }: Settle, allowance?: Allowance): void {
  const kind = play.tied || throwersOf(play.throws).length > 1 ? 'settle' : 'settle-open';
  start(app, settleSubject(id), server, play.ending ? null : fixed(kind), allowance);
}

/** For the short clocks, whose length does not depend on what is left of them. */
export function restartClock(app: App, subject: Subject, allowance?: Allowance): void {
  const [kind, id] = [kindOf(subject), idOf(subject)];
  if (kind === 'game') timeGame(app, loadGame(app, id), allowance);
  else if (kind === 'settle') timeSettle(app, loadSettle(app, id), allowance);
  else timeTournament(app, loadTournament(app, id), allowance);
}

/** Players get a full clock from the moment that a slow drawing reaches them. Once for each message, so that it ends. */
export function allowForLateDrawing(
  app: App,
  { subject, role }: MessagePlace,
  { extensions, startedAt }: Deadline,
  drawnFrom: number,
): void {
  const bit = 1 << (['seat-0', 'seat-1'].indexOf(role) + 1);
  if (!(extensions & bit) && startedAt <= drawnFrom)
    restartClock(app, subject, { extensions: extensions | bit });
}

/** The duel's pace, with the time on its present clock counted as waited. An outage does not count. */
export function paceSoFar(app: App, duel: Duel): Pace {
  const { id, server, match, pace } = duel;
  if (pace.isLive) return pace;
  const until = app.outages.since(server) ?? app.clock.now();
  const elapsed = until - (app.store.deadlines.find(gameSubject(id))?.startedAt ?? until);
  return afterWaiting(pace, awaitedSeats(match), isPingOwed(app, duel) ? 0 : Math.max(elapsed, 0));
}

/** Nobody uses up their hours before they have been called. */
export function isPingOwed({ store }: App, duel: Duel): boolean {
  return pingedPlayers(duel).some(({ id }) =>
    store.messages.find(gameSubject(duel.id), 'board')?.pings.includes(id),
  );
}

/** A deadline as players are told of it. */
export interface ShownClock {
  readonly length: number;
  readonly dueAt: number;
}

export function shownClock({ store }: App, subject: Subject, duel?: Duel): ShownClock {
  const { kind, startedAt = 0, dueAt = 0, notBefore } = store.deadlines.find(subject) ?? {};
  // A ping comes first, but what counts is when the silent player's time is up.
  const length =
    kind === 'ping' && duel ? waitingLeft(duel.pace, awaitedSeats(duel.match)) : dueAt - startedAt;
  return {
    length: length - (kind === 'round' && dueAt !== notBefore ? TOURNAMENT_PAUSE : 0),
    dueAt: startedAt + length,
  };
}

function gameTiming(game: Game, now: number): Timing | null {
  if (game.kind === 'solo') {
    if (game.match.ending) return null;
    return game.daily ? { kind: 'daily', length: startOf(game.daily.day + 1) - now } : fixed('solo');
  }
  const { match, pace, seconds, rematchAsker } = game;
  if (match.ending) return rematchAsker === null ? null : fixed('rematch');
  if (!match.isAccepted)
    return match.locked[0] === null ? fixed('challenge') : { kind: 'challenge', length: DAY };
  if (pace.isLive) return { kind: 'throw', length: seconds * SECOND };
  const awaited = awaitedSeats(match);
  const toPing = Math.min(...awaited.map((seat) => pingTime(pace, seat, seconds * SECOND))) - now;
  const left = waitingLeft(pace, awaited);
  return toPing < left ? { kind: 'ping', length: toPing } : { kind: 'waiting', length: left };
}

/** A round that is made of matches has only their clocks. */
function tournamentTiming(tournament: Tournament, now: number): Timing | null {
  const { play, schedule, ending, seconds } = tournament;
  if (ending) return null;
  if (!play) return schedule ? scheduleTiming(schedule, now) : fixed('lobby');
  const format = formatOf(tournament);
  if (!format.throws) return null;
  if (format.throws.haveAllThrown(play)) return fixed('reveal');
  const length = Math.max(seconds * SECOND, format.round(play) === 1 ? FIRST_ROUND : 0);
  return { kind: 'round', length: length + TOURNAMENT_PAUSE };
}

function scheduleTiming({ startsAt, calledFor }: Schedule, now: number): Timing {
  return calledFor === null
    ? { kind: 'reminder', length: startsAt - REMINDER_LEAD - now }
    : { kind: 'start', length: calledFor - now };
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
  const isShort = SHORT_KINDS.includes(kind);
  const { extensions = 0, notBefore = (isShort && deadlines.find(subject)?.notBefore) || 0 } = allowance;
  const startedAt = app.clock.now();
  // A reveal waits for nobody, and only hands the allowance on to the next round.
  const dueAt = Math.max(startedAt + Math.max(length, 0), kind === 'reveal' ? 0 : notBefore);
  deadlines.put({ subject, kind, server, startedAt, dueAt, extensions, notBefore });
}
