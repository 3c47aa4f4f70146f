import { tournamentSubject } from '../../store/tables/tournaments.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import type { Writing } from '../app.ts';
import type { Replaced } from '../restore/replaced.ts';
import { timeTournament } from './clock.ts';
import { loadTournament } from './load.ts';
import { close } from './official.ts';

/**
 * Lobbies and results stay as Discord shows them, though the rounds since the backup are lost. A tournament
 * that is still being played goes on from the backup, or from its lobby if it began later.
 */
export function carryOverTournaments(app: Writing, replaced: Replaced): void {
  const { tournaments, messages } = app.store;
  const isRunning = (one?: Tournament): boolean => Boolean(one?.play && !one.ending);
  for (const server of replaced.servers)
    for (const { id } of tournaments.open(server)) {
      const open = loadTournament(app, id);
      if (isRunning(open) && isRunning(replaced.tables.tournaments.find(id))) continue;
      close(app, open, 'cancelled', 'cancelled');
      messages.removeAll(tournamentSubject(id));
    }
  for (const id of replaced.tables.tournaments.since(replaced.since)) {
    const [known, later] = [tournaments.find(id), replaced.tables.tournaments.find(id)];
    const isUnchanged = later?.ending && known?.endedAt === later.endedAt;
    if (later && !isRunning(known) && !isUnchanged) carry(app, replaced, later, known);
  }
}

function carry(app: Writing, replaced: Replaced, later: Tournament, known?: Tournament): void {
  const { tournaments, ruleSets, messages } = app.store;
  const { id, server, schedule, ending } = later;
  const idOf = (player: number | null): number | null => player && replaced.player(server, player).id;
  const series = schedule?.series && { ...schedule.series, lastChampion: idOf(schedule.series.lastChampion) };
  const tournament = {
    ...later,
    play: null,
    host: known?.host ?? replaced.player(server, later.host.id),
    champion: idOf(later.champion),
    schedule: series ? { ...schedule, series } : schedule,
  };
  ruleSets.keepRetired(server, later.rules);
  tournaments.insert(tournament);
  tournaments.save(tournament);
  for (const entrant of known?.entrants ?? []) tournaments.leave(id, entrant.id);
  for (const entrant of later.entrants) tournaments.join(id, replaced.player(server, entrant.id).id);
  timeTournament(app, tournament);
  // An ending could only be drawn with less than it shows now.
  messages.removeAll(tournamentSubject(id));
  if (!ending) replaced.carryMessages(tournamentSubject(id));
}
