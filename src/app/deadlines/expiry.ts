import { type Duel, type Game, tournamentOf } from '../../match/game.ts';
import { awaitedSeats } from '../../match/match.ts';
import { outOfTime } from '../../match/pace.ts';
import type { Deadline, DeadlineKind } from '../../store/deadlines.ts';
import type { Role } from '../../store/messages.ts';
import { idOf, type Subject, tournamentSubject } from '../../store/subject.ts';
import { advance, saveAndTime } from '../advance.ts';
import type { App } from '../app.ts';
import { HOUR, SECOND } from '../clock.ts';
import { loadGame, loadTournament } from '../load.ts';
import { close } from '../tournaments/official.ts';
import { timeOutRound } from '../tournaments/rounds.ts';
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
  challenge: onDuel(timeOut),
  rematch: onDuel((app, duel) => saveAndTime(app, { ...duel, rematchAsker: null })),
  throw: onDuel(forfeit),
  ping: onDuel(pingAbsent),
  waiting: onDuel(forfeit),
  lobby: (app, id) => close(app, loadTournament(app, id), 'expired'),
  round(app, id, drawn) {
    if (drawn.has('main')) timeOutRound(app, loadTournament(app, id));
    else close(app, loadTournament(app, id), 'unreachable');
  },
};

/** Whose messages have to be edited before this deadline may cost anybody anything. */
export function subjectsToConfirm(app: App, { subject, kind }: Deadline): Subject[] {
  if (kind === 'round') return [subject];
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

function timeOut(app: App, game: Game): void {
  advance(app, game, { kind: 'time-out' });
}

/** Silence costs only someone who could have thrown. In a tournament, its message leads to the match. */
function forfeit(app: App, duel: Duel, drawn: ReadonlySet<Role>): void {
  const silent = outOfTime(duel.pace, awaitedSeats(duel.match), duel.seconds * SECOND);
  const tournament = tournamentOf(duel);
  const couldThrow =
    drawn.has('board') || drawn.has('main') || silent.every((seat) => drawn.has(`seat-${seat}`));
  if (!couldThrow && tournament !== null) close(app, loadTournament(app, tournament), 'unreachable');
  else advance(app, duel, { kind: 'time-out', silent: couldThrow ? silent : [] });
}
