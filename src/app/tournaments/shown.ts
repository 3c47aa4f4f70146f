import { type Duel, type Player, tournamentOf } from '../../match/game.ts';
import { tournamentSubject } from '../../store/subject.ts';
import type { RoleTrouble } from '../../store/tables/notices.ts';
import { pairingsOf, type Tournament } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { type ShownClock, shownClock } from '../deadlines/clocks.ts';
import { loadTournament } from '../load.ts';

/** A tournament with all else that its messages show. */
export interface ShownTournament extends Tournament {
  /** The matches of its current round, or of all rounds once it has ended, by game id. */
  readonly duels: ReadonlyMap<number, Duel>;
  /** Of its lobby, or of a round that is played on its message. */
  readonly clock: ShownClock;
  /** Of its series. */
  readonly lastChampion: Player | null;
  /** Why its prize cannot be given at present. */
  readonly prizeTrouble: RoleTrouble | null;
}

export function loadShownTournament(app: App, id: number, withAllRounds = false): ShownTournament {
  const { games, notices, players } = app.store;
  const tournament = loadTournament(app, id);
  const duels = pairingsOf(tournament)
    .slice(tournament.ending || withAllRounds ? 0 : -1)
    .flat()
    .map(({ game }) => games.find(game ?? 0))
    .flatMap((game) =>
      game?.kind === 'duel' && tournamentOf(game) === id ? [[game.id, game] as const] : [],
    );
  const { server, prize, schedule } = tournament;
  const lastChampion = schedule?.series?.lastChampion;
  return {
    ...tournament,
    duels: new Map(duels),
    clock: shownClock(app, tournamentSubject(id)),
    lastChampion: lastChampion ? players.get(lastChampion) : null,
    prizeTrouble: (prize && notices.troubleWith(server, prize)) || null,
  };
}
