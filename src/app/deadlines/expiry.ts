import { type Duel, type Game, NO_SERVER, tournamentOf } from '../../match/game.ts';
import { awaitedSeats, otherSeat, type Seat } from '../../match/match.ts';
import { outOfTime } from '../../match/pace.ts';
import { gameSubject, idOf, type Subject, tournamentSubject } from '../../store/subject.ts';
import type { Deadline, DeadlineKind } from '../../store/tables/deadlines.ts';
import type { Role } from '../../store/tables/messages.ts';
import type { App } from '../app.ts';
import { advance, saveAndTime } from '../games/advance.ts';
import { loadGame, loadSeason, loadSettle, loadTournament } from '../load.ts';
import { HOUR, SECOND } from '../process/clock.ts';
import { closeSeason } from '../seasons/seasons.ts';
import { timeOutSettle } from '../settles/play.ts';
import { callPlayers, owedCalls } from '../tournaments/calls.ts';
import { close } from '../tournaments/official.ts';
import { playRound } from '../tournaments/rounds.ts';
import { keepSchedule } from '../tournaments/scheduled.ts';
import { isPingOwed } from './clocks.ts';
import { pingAbsent } from './waiting.ts';

/** `drawn` are the messages that were just edited, and so are known to be there. */
type Expiry = (app: App, id: number, drawn: ReadonlySet<Role>) => void;

const onDuel =
  (expiry: (app: App, duel: Duel, drawn: ReadonlySet<Role>) => void): Expiry =>
  (app, id, drawn) => {
    const game = loadGame(app, id);
    if (game.kind !== 'duel') throw new Error(`Game ${id} has a duel's deadline.`);
    expiry(app, game, drawn);
  };

const EXPIRIES: Readonly<Record<DeadlineKind, Expiry>> = {
  solo: (app, id) => timeOut(app, loadGame(app, id)),
  daily: (app, id) => timeOut(app, loadGame(app, id)),
  challenge: onDuel(timeOut),
  rematch: onDuel((app, duel) => saveAndTime(app, { ...duel, rematchAsker: null })),
  throw: onDuel(forfeit),
  ping: onDuel(pingAbsent),
  waiting: onDuel(forfeit),
  lobby: (app, id) => close(app, loadTournament(app, id), 'expired'),
  reminder: (app, id) => keepSchedule(app, loadTournament(app, id)),
  start: (app, id) => keepSchedule(app, loadTournament(app, id)),
  reveal: (app, id) => playRound(app, loadTournament(app, id)),
  season: (app, id) => closeSeason(app, loadSeason(app, id)),
  'settle-open': (app, id) => timeOutSettle(app, loadSettle(app, id), false),
  settle: (app, id, drawn) => timeOutSettle(app, loadSettle(app, id), drawn.has('board')),
  round(app, id, drawn) {
    const tournament = loadTournament(app, id);
    if (isSeen(app, id, drawn)) playRound(app, tournament);
    else callPlayers(app, tournament, 'recall');
  },
};

/** Whose messages have to be edited before this deadline may cost anybody anything. */
export function subjectsToConfirm(app: App, { subject, kind }: Deadline): Subject[] {
  if (kind === 'round' || kind === 'settle') return [subject];
  if (kind !== 'throw' && kind !== 'waiting') return [];
  const tournament = tournamentOf(loadGame(app, idOf(subject)));
  return tournament === null ? [subject] : [subject, tournamentSubject(tournament)];
}

/** Does what the deadline is for, unless a click or an outage has come between. */
export function expire(app: App, deadline: Deadline, drawn: ReadonlySet<Role>): Promise<void> {
  const { subject, kind, server, dueAt } = deadline;
  return app.store.write(() => {
    const current = app.store.deadlines.find(subject);
    if (current?.kind === kind && current.dueAt === dueAt && app.outages.since(server) === undefined)
      EXPIRIES[kind](app, idOf(subject), drawn);
  });
}

/** Keeps a record that cannot be read from holding up the others. */
export function setAside({ store, clock }: App, { subject }: Deadline): Promise<void> {
  return store.write(() => store.deadlines.setAside(clock.now() + HOUR, subject));
}

/** Ends a challenge or a settle that nobody else can see, at no cost. Call it inside a write. */
export function callOff(app: App, subject: Subject): void {
  const kind = app.store.deadlines.find(subject)?.kind;
  if (kind) EXPIRIES[kind](app, idOf(subject), new Set());
}

function timeOut(app: App, game: Game): void {
  advance(app, game, { kind: 'time-out' });
}

/** A tournament that its players cannot see calls them back, until the publisher gets through or gives it up. */
function isSeen(app: App, tournament: number, drawn: ReadonlySet<Role>): boolean {
  return drawn.has('main') && owedCalls(app, tournament).length === 0;
}

/** Silence costs only someone who could have thrown. In a tournament, its message leads to the match. */
function forfeit(app: App, duel: Duel, drawn: ReadonlySet<Role>): void {
  const silent = outOfTime(duel.pace, awaitedSeats(duel.match), duel.seconds * SECOND);
  const tournament = tournamentOf(duel);
  if (tournament !== null && !isSeen(app, tournament, drawn)) {
    callPlayers(app, loadTournament(app, tournament), 'recall');
    return;
  }
  const { canDelete } = duel.pace;
  const hadBoard = (seat: Seat): boolean =>
    (drawn.has('board') && !isPingOwed(app, duel)) || drawn.has(`seat-${seat}`);
  // The board is forgotten after many deletions. That must not save the only player who can have made them.
  const isDeleter = (seat: Seat): boolean =>
    canDelete[seat] &&
    !canDelete[otherSeat(seat)] &&
    duel.server !== NO_SERVER &&
    !app.store.messages.find(gameSubject(duel.id), 'board');
  const couldThrow = tournament !== null || silent.every((seat) => hadBoard(seat) || isDeleter(seat));
  advance(app, duel, { kind: 'time-out', silent: couldThrow ? silent : [] });
}
