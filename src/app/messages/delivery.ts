import { tournamentOf } from '../../match/game.ts';
import { idOf, kindOf } from '../../store/subject.ts';
import { SHORT_KINDS } from '../../store/tables/deadlines.ts';
import {
  type Address,
  callKindOf,
  isPrivateRole,
  type MessagePlace,
  type StoredMessage,
} from '../../store/tables/messages.ts';
import { formatOf } from '../../tournament/formats.ts';
import { runningGames } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { allowForLateDrawing, LATE, LONG_OUTAGE, restartClock } from '../deadlines/clocks.ts';
import { interrupt } from '../deadlines/recovery.ts';
import { callBackAfterDeletion } from '../deadlines/waiting.ts';
import { loadGame, loadSettle, loadTournament } from '../load.ts';
import { HOUR } from '../process/clock.ts';
import { noteChannelDeleted } from '../settings/channels.ts';
import { callSettlers } from '../settles/play.ts';
import { callPlayers, startRoundClocks } from '../tournaments/calls.ts';
import { close } from '../tournaments/official.ts';
import { progress } from '../tournaments/progress.ts';

// What becomes of a message, and what that means for play. Everything that writes is called inside a write.

/** Whoever deletes a message this often does not want it there. */
const MOST_DELETIONS = 10;

/** Whether people depend on the message, so that it may be posted, also in place of one that is lost. */
export function isWorthPosting(app: App, { subject, role, message }: StoredMessage): boolean {
  const id = idOf(subject);
  switch (kindOf(subject)) {
    case 'tournament':
      if (role === 'result') return message === null;
      return role !== 'main' || (loadTournament(app, id).endedAt ?? Infinity) > app.clock.now() - HOUR;
    case 'season':
      return message === null;
    case 'settle':
      return (
        app.store.deadlines.find(subject)?.kind === 'settle' || loadSettle(app, id).play.played.length > 0
      );
    case 'game': {
      const { kind, match } = loadGame(app, id);
      return role === 'board' && kind === 'duel' && match.isAccepted && !match.ending;
    }
  }
}

export function notePosted(app: App, posted: StoredMessage, address: Address): void {
  if (callKindOf(posted.role)) {
    noteCalled(app, posted);
    return;
  }
  const { messages, deadlines } = app.store;
  const { subject, role, pings, burials } = posted;
  const owed = messages.find(subject, role)?.pings.filter((player) => !pings.includes(player)) ?? [];
  messages.setAddress(posted, address);
  messages.setPings(posted, owed);
  messages.unbury(posted);
  // A clock runs from when its ping, or the board below that, is out.
  const deadline = deadlines.find(subject);
  const isLate = deadline && app.clock.now() - deadline.startedAt > LATE;
  if (isLate && (pings.length > 0 || (burials > 0 && SHORT_KINDS.includes(deadline.kind))))
    restartClock(app, subject);
}

function noteCalled(app: App, call: StoredMessage): void {
  const { messages, outdated } = app.store;
  const { subject, role } = call;
  // Another nonce means that the call was asked for again meanwhile, and is still owed.
  if (messages.find(subject, role)?.nonce !== call.nonce) return;
  messages.remove(call);
  const tournament = loadTournament(app, idOf(subject));
  if (tournament.ending) return;
  // Its own message may be waiting for this one.
  outdated.mark(subject);
  if (!tournament.play) return;
  // A round that format 1 stored before its call gets its matches now.
  const lacksMatches = formatOf(tournament).matches && runningGames(tournament).length === 0;
  const called = lacksMatches ? progress(app, tournament, tournament.play) : tournament;
  startRoundClocks(app, called, callKindOf(role) === 'recall');
}

/** A public message that was out of date for long has been an outage for its players. */
export function noteLate(app: App, message: MessagePlace, lateBy: number, drawnFrom: number): void {
  const { subject, role } = message;
  const deadline = app.store.deadlines.find(subject);
  // A call starts the clocks itself, however late it is.
  if (!deadline || !SHORT_KINDS.includes(deadline.kind) || callKindOf(role)) return;
  if (lateBy > LONG_OUTAGE && !isPrivateRole(role) && deadline.notBefore < app.clock.now())
    interrupt(app, deadline);
  else allowForLateDrawing(app, message, deadline, drawnFrom);
}

/** Deleting a message helps nobody: it is posted again, and whoever it kept from throwing is called back. */
export function noteDeleted(app: App, lost: StoredMessage): void {
  const { messages, outdated } = app.store;
  const { subject, role } = lost;
  if (messages.find(subject, role)?.message !== lost.message) return;
  const [kind, id] = [kindOf(subject), idOf(subject)];
  const game = kind === 'game' ? loadGame(app, id) : null;
  const tournamentId = kind === 'tournament' ? id : game && tournamentOf(game);
  const tournament = tournamentId === null ? null : loadTournament(app, tournamentId);
  const isClosedLobby = tournament?.ending && !tournament.play;
  if (!isWorthPosting(app, lost) || isClosedLobby || lost.deletions >= MOST_DELETIONS) {
    messages.remove(lost);
    noteUndeliverable(app, lost, 'unwanted');
    return;
  }
  messages.markDeleted(lost);
  outdated.mark(subject);
  if (tournament) callPlayers(app, tournament, 'recall');
  else if (game?.kind === 'duel') callBackAfterDeletion(app, game);
  else if (kind === 'settle') callSettlers(app, loadSettle(app, id));
}

/** A tournament cannot go on without its channel. A duel may, on private copies, until a deadline finds out. */
export function noteUndeliverable(
  app: App,
  message: StoredMessage,
  cause: 'channel-gone' | 'unwanted' | 'refused',
): void {
  if (kindOf(message.subject) === 'season') dropPodium(app, message, cause === 'channel-gone');
  if (kindOf(message.subject) !== 'tournament') return;
  const tournament = loadTournament(app, idOf(message.subject));
  // An open one keeps its message, since editing takes fewer permissions than posting and may yet say why.
  if (message.role !== 'main' || (tournament.ending && !tournament.play)) app.store.messages.remove(message);
  // A channel that is locked for a while costs a series at most the nights that fall in that time.
  const isPassing = cause === 'refused';
  if (tournament.ending || (isPassing && tournament.schedule?.calledFor === null)) return;
  close(app, tournament, 'unreachable', isPassing ? null : 'unreachable');
}

function dropPodium(app: App, podium: StoredMessage, isChannelGone: boolean): void {
  const { server, channel } = podium;
  app.store.messages.remove(podium);
  if (isChannelGone) noteChannelDeleted(app, server, channel);
  else if (podium.message === null && app.store.seasons.running(server))
    app.store.notices.add(server, { kind: 'podium-not-posted', target: channel, at: app.clock.now() });
}
