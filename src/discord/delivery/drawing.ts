import type { App } from '../../app/app.ts';
import { shownClock } from '../../app/deadlines/clocks.ts';
import { loadGame, loadSeason, loadSettle } from '../../app/load.ts';
import { MINUTE } from '../../app/process/clock.ts';
import { owedCalls } from '../../app/tournaments/calls.ts';
import { loadShownTournament } from '../../app/tournaments/shown.ts';
import type { Say } from '../../i18n/language.ts';
import { type Game, pingedPlayers, tournamentOf } from '../../match/game.ts';
import { yetToThrow } from '../../settle/play.ts';
import type { Settle } from '../../settle/settle.ts';
import type { Season } from '../../stats/season.ts';
import { idOf, kindOf } from '../../store/subject.ts';
import { callKindOf, isPrivateRole, type StoredMessage } from '../../store/tables/messages.ts';
import { makeButtonId } from '../button-id.ts';
import { boardView } from '../views/board.ts';
import { monthButtonId, podiumView } from '../views/podium.ts';
import { settleView } from '../views/settle.ts';
import { callView } from '../views/tournament/call.ts';
import { resultView, tournamentView } from '../views/tournament/tournament.ts';
import type { Illustration, View } from '../views/view.ts';
import type { Trace } from './sender.ts';

/** What a message should show now. */
export interface Drawing {
  readonly view: View;
  readonly illustration?: Illustration;
  /** It pings somebody, or belongs at the bottom of the channel, which takes a new message. */
  readonly mustBePosted: boolean;
  /** It belongs below a call that is not out yet. Posting that asks for the drawing again. */
  readonly mustWait?: boolean;
  readonly trace?: Trace;
  /** Somebody is playing, or is about to. */
  readonly isUrgent: boolean;
  /** Nothing can change the message again, so it need not be remembered. */
  readonly isLast: boolean;
}

type Wanted = Pick<StoredMessage, 'subject' | 'role' | 'pings' | 'burials'>;

/** Null for a message that is no longer called for. */
export function drawingOf(app: App, message: Wanted, say: Say, current?: Game): Drawing | null {
  const id = idOf(message.subject);
  switch (kindOf(message.subject)) {
    case 'game':
      return gameDrawing(app, current ?? loadGame(app, id), message, say);
    case 'settle':
      return settleDrawing(app, loadSettle(app, id), message, say);
    case 'season':
      return podiumDrawing(app, loadSeason(app, id), say);
    case 'tournament':
      return tournamentDrawing(app, message, say);
  }
}

function podiumDrawing(app: App, season: Season, say: Say): Drawing {
  return {
    view: podiumView(season, app.store.seasons.places(season.id), say),
    mustBePosted: false,
    // The bot's clock is set by whole seconds, and may be a little ahead of Discord's.
    trace: { since: (season.closedAt ?? 0) - MINUTE, button: makeButtonId(monthButtonId(season, 'daily')) },
    isUrgent: false,
    isLast: false,
  };
}

function settleDrawing(app: App, settle: Settle, { subject, pings }: Wanted, say: Say): Drawing {
  const { play } = settle;
  const mustBePosted = yetToThrow(play).some((player) => pings.includes(player));
  return {
    view: settleView(settle, shownClock(app, subject), say),
    mustBePosted,
    isUrgent: true,
    isLast: play.ending !== null,
  };
}

function gameDrawing(app: App, game: Game, { subject, role, pings, burials }: Wanted, say: Say): Drawing {
  const { ending, isAccepted } = game.match;
  const isPrivate = isPrivateRole(role);
  const view = boardView(game, say, {
    isPrivate,
    clock: game.kind === 'duel' ? shownClock(app, subject, game) : { length: 0, dueAt: 0 },
  });
  const called = pingedPlayers(game).flatMap(({ id, userId }) => (pings.includes(id) ? userId : []));
  const finalOf = burials > 0 && !ending ? tournamentOf(game) : null;
  return {
    view: game.kind === 'duel' && (isAccepted || isPrivate) ? { ...view, pings: called } : view,
    mustBePosted: called.length > 0 || finalOf !== null,
    mustWait: finalOf !== null && owedCalls(app, finalOf).length > 0,
    isUrgent: !ending || (game.kind === 'duel' && !game.isVoided),
    // A duel's board may yet have to show a wish for a rematch, or a void.
    isLast:
      game.kind === 'solo'
        ? ending !== null || (game.isPrivate && !isPrivate)
        : ending !== null && !isAccepted,
  };
}

function tournamentDrawing(app: App, { subject, role, pings, burials }: Wanted, say: Say): Drawing | null {
  const tournament = loadShownTournament(app, idOf(subject));
  const { id, ending, play } = tournament;
  const common = { mustBePosted: burials > 0, isUrgent: true, isLast: ending !== null && !play };
  const kind = callKindOf(role);
  if (kind) {
    const call = { kind, players: pings, isFirstPart: role.endsWith('-0') };
    return ending ? null : { ...common, view: callView(tournament, call, say) };
  }
  if (role === 'result') {
    const result = resultView(tournament, say);
    return result && { ...common, ...result };
  }
  const mustWait = common.mustBePosted && !ending && owedCalls(app, id).length > 0;
  return { ...common, mustWait, view: tournamentView(tournament, say) };
}
