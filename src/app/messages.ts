import { type Address, isPrivateRole, type MessagePlace, type StoredMessage } from '../store/messages.ts';
import { idOf, isGame, type Subject } from '../store/subject.ts';
import { runningGames } from '../tournament/tournament.ts';
import { advance } from './advance.ts';
import type { App } from './app.ts';
import { HOUR } from './clock.ts';
import { allowForLateDrawing, LATE, LONG_OUTAGE, restartClock } from './deadlines/clocks.ts';
import { callBackAfterDeletion, makeWaiting } from './deadlines/waiting.ts';
import { loadGame, loadTournament } from './load.ts';
import { callPlayers, startRoundClocks } from './tournaments/calls.ts';
import { close } from './tournaments/official.ts';
import { progress } from './tournaments/progress.ts';

// What becomes of a message, and what that means for play. Everything that writes is called inside a write.

/** Whoever deletes a message this often does not want it there. */
const MOST_DELETIONS = 10;

/** Whether people depend on the message, so that it may be posted, also in place of one that is lost. */
export function isWorthPosting(app: App, { subject, role }: StoredMessage): boolean {
  if (role === 'main')
    return (loadTournament(app, idOf(subject)).endedAt ?? Infinity) > app.clock.now() - HOUR;
  if (!isGame(subject)) return true;
  const { kind, match } = loadGame(app, idOf(subject));
  return role === 'board' && kind === 'duel' && match.isAccepted && !match.ending;
}

export function notePosted(app: App, posted: StoredMessage, address: Address): void {
  const { messages } = app.store;
  const { subject, role } = posted;
  const current = messages.find(subject, role);
  if (role === 'board' || role === 'main') {
    messages.setAddress(posted, address);
    messages.setPings(posted, current?.pings.filter((player) => !posted.pings.includes(player)) ?? []);
    // A pinged player's hours run from when the ping is out.
    const heldUp = app.clock.now() - (app.store.deadlines.find(subject)?.startedAt ?? Infinity);
    if (posted.pings.length > 0 && heldUp > LATE) restartClock(app, subject);
  } else if (current?.nonce === posted.nonce) {
    // Another nonce would mean that the call was asked for again meanwhile, and is still owed.
    messages.remove(posted);
    const tournament = loadTournament(app, idOf(subject));
    if (!tournament.play || tournament.ending) return;
    // A round that format 1 stored before its call gets its matches now.
    const called =
      runningGames(tournament).length > 0 ? tournament : progress(app, tournament, tournament.play);
    startRoundClocks(app, called, role.startsWith('recall'));
  }
}

/** A public message that was out of date for long has been an outage for its players. */
export function noteLate(app: App, message: MessagePlace, lateBy: number, drawnFrom: number): void {
  const { subject, role } = message;
  const { kind, notBefore = 0 } = app.store.deadlines.find(subject) ?? {};
  const isOutage = lateBy > LONG_OUTAGE && !isPrivateRole(role) && notBefore < app.clock.now();
  const game = kind === 'throw' ? loadGame(app, idOf(subject)) : null;
  if (isOutage && game?.kind === 'duel') makeWaiting(app, game);
  else if (isOutage && kind === 'round') callPlayers(app, loadTournament(app, idOf(subject)), 'recall');
  else allowForLateDrawing(app, message, drawnFrom);
}

/** Deleting a message helps nobody: it is posted again, and whoever it kept from throwing is called back. */
export function noteDeleted(app: App, lost: StoredMessage): void {
  const { messages, outdated } = app.store;
  const { subject, role } = lost;
  if (messages.find(subject, role)?.message !== lost.message) return;
  const game = isGame(subject) ? loadGame(app, idOf(subject)) : null;
  const tournament = game ? null : loadTournament(app, idOf(subject));
  const isClosedLobby = tournament?.ending && !tournament.play;
  if (!isWorthPosting(app, lost) || isClosedLobby || lost.deletions >= MOST_DELETIONS) {
    messages.remove(lost);
    noteUndeliverable(app, lost);
    return;
  }
  messages.markDeleted(lost);
  outdated.mark(subject);
  if (game?.kind === 'duel') callBackAfterDeletion(app, game);
  if (tournament) callPlayers(app, tournament, 'recall');
}

/** A tournament cannot go on without its channel. A duel may, on private copies, until a deadline finds out. */
export function noteUndeliverable(app: App, message: StoredMessage): void {
  if (isGame(message.subject)) return;
  const tournament = loadTournament(app, idOf(message.subject));
  // An open one keeps its message, since editing takes fewer permissions than posting and may yet say why.
  if (message.role !== 'main' || (tournament.ending && !tournament.play)) app.store.messages.remove(message);
  if (!tournament.ending) close(app, tournament, 'unreachable');
}

/** Ends a duel whose opponent cannot see it, at no cost. */
export function callOff(app: App, subject: Subject): void {
  advance(app, loadGame(app, idOf(subject)), { kind: 'time-out' });
}
