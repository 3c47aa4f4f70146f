import { gameSubject, tournamentSubject } from '../../store/subject.ts';
import { type CallKind, callKindOf, type MessagePlace, type Role } from '../../store/tables/messages.ts';
import { formatOf } from '../../tournament/formats.ts';
import { runningFinal, runningGames, type Tournament } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { RECALL_MINUTES, restartClock, timeTournament } from '../deadlines/clocks.ts';
import { MINUTE } from '../process/clock.ts';

// Everything here that changes something is called inside a write.

/** A ping is plain text, whose 2,000 characters hold this many mentions beside a sentence. */
const PINGS_PER_CALL = 70;

/** Has the publisher post one of the tournament's messages. */
export function announce(app: App, tournament: Tournament, role: Role, pings: readonly number[] = []): void {
  const place = placeOf(tournament, role);
  app.store.messages.setPings(place, pings);
  app.store.outdated.mark(place.subject);
}

/** Pings those who have a part in the round, above a fresh board: as it begins, or after it was interrupted. */
export function callPlayers(app: App, tournament: Tournament, kind: 'call' | 'recall'): void {
  if (!tournament.play || tournament.ending) return;
  ping(app, tournament, kind, formatOf(tournament).playing(tournament.play));
  const final = runningFinal(tournament);
  if (final === undefined) bringToBottom(app, tournament);
  else {
    const board = { ...placeOf(tournament, 'board'), subject: gameSubject(final) };
    if (!app.store.messages.find(board.subject, 'board')) app.store.messages.setPings(board, []);
    bury(app, board);
  }
  if (kind === 'recall') startRoundClocks(app, tournament, true);
}

/** Pings a lobby's entrants and its role. */
export function remind(app: App, lobby: Tournament): void {
  const entrants = lobby.entrants.map(({ id }) => id);
  ping(app, lobby, 'reminder', entrants);
  if (entrants.length === 0 && lobby.ping) announce(app, lobby, 'reminder-0');
}

export function bringToBottom(app: App, tournament: Tournament): void {
  bury(app, placeOf(tournament, 'main'));
}

export function owedCalls({ store }: App, tournament: number): Role[] {
  return store.messages.roles(tournamentSubject(tournament)).filter(callKindOf);
}

/** Done again once a call has been posted, so that a slow one takes nobody's time. */
export function startRoundClocks(app: App, tournament: Tournament, isRecall: boolean): void {
  const allowance = isRecall ? { notBefore: app.clock.now() + RECALL_MINUTES * MINUTE } : {};
  timeTournament(app, tournament, allowance);
  for (const game of runningGames(tournament)) restartClock(app, gameSubject(game), allowance);
}

/** It takes the place of any call that is still owed. */
function ping(app: App, tournament: Tournament, kind: CallKind, players: readonly number[]): void {
  for (const role of owedCalls(app, tournament.id)) app.store.messages.remove(placeOf(tournament, role));
  for (let part = 0; part * PINGS_PER_CALL < players.length; part++)
    announce(
      app,
      tournament,
      `${kind}-${part}`,
      players.slice(part * PINGS_PER_CALL, (part + 1) * PINGS_PER_CALL),
    );
}

function bury({ store }: App, place: MessagePlace): void {
  store.messages.bury(place);
  store.outdated.mark(place.subject);
}

function placeOf({ id, server, channel, locale }: Tournament, role: Role): MessagePlace {
  return { subject: tournamentSubject(id), role, server, channel, locale };
}
