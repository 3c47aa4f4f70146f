import type { Series } from '../../schedule/schedule.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import type { Writing } from '../app.ts';
import { MINUTE } from '../process/clock.ts';
import { announce, remind } from './calls.ts';
import { REMINDER_LEAD, timeTournament } from './clock.ts';

const UNPLAYED = {
  entrants: [],
  play: null,
  ending: null,
  endedAt: null,
  champion: null,
  award: null,
};

/** The roles are checked this long before the start, so that the reminder pings none that was deleted. */
const ROLE_CHECK_LEAD = REMINDER_LEAD + 20 * MINUTE;

export interface Night {
  readonly startsAt: number;
  readonly series: Series | null;
}

export function createLobby(
  app: Writing,
  terms: Omit<Tournament, keyof typeof UNPLAYED | 'id' | 'schedule'>,
  night: Night | null,
): Tournament {
  const { store, clock } = app;
  const isSoon = !night || night.startsAt - clock.now() <= REMINDER_LEAD;
  const id = store.tournaments.newId(clock.now());
  const series = night?.series ? { ...night.series, id: night.series.id || id } : null;
  const schedule = night && { ...night, series, calledFor: isSoon ? night.startsAt : null };
  const lobby = { ...terms, ...UNPLAYED, id, schedule };
  store.tournaments.insert(lobby);
  timeTournament(app, lobby);
  announce(app, lobby, 'board');
  if (isSoon) remind(app, lobby);
  if (night && (lobby.ping || lobby.prize))
    store.prizeRoles.queueCheck(lobby.server, night.startsAt - ROLE_CHECK_LEAD);
  return lobby;
}
