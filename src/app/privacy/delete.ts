import type { Move } from '../../match/act.ts';
import { type Game, NO_SERVER, seatOf } from '../../match/game.ts';
import { roundInPlay, type Seat } from '../../match/match.ts';
import { PAIR_WINDOW_HOURS } from '../../rating/ladder.ts';
import { survivors } from '../../tournament/tournament.ts';
import { advance, loadGame } from '../advance.ts';
import type { App } from '../app.ts';
import { HOUR } from '../clock.ts';
import { withdraw } from '../tournaments/official.ts';
import { loadTournament } from '../tournaments/progress.ts';

/** Refilling this many players holds up clicks for about half a second. */
const LARGE_SCRUB = 200_000;

/** What is now drawn out of date. */
export interface Departure {
  readonly games: number[];
  readonly tournaments: number[];
}

/** Resigns a person's games and removes them from every server. Their opponents keep their results. */
export function deletePerson(app: App, userId: string): Promise<Departure> {
  const { store, clock } = app;
  return store.write(() => {
    const left: Departure = { games: [], tournaments: [] };
    for (const { id, server } of store.players.everywhere(userId)) {
      const events = store.tournaments.open(server).map((event) => event.id);
      for (const game of store.games.unfinishedOf(id)) {
        resign(app, loadGame(app, game), userId);
        left.games.push(game);
      }
      for (const event of events) leaveEvent(app, event, id);
      left.tournaments.push(...events);
      // Otherwise deleting would reset the cap on rated matches with each opponent.
      for (const { opponent, at } of store.duels.ratedOf(id, clock.now() - PAIR_WINDOW_HOURS * HOUR)) {
        store.marks.add(server, userId, `rated-against:${opponent}`, at + PAIR_WINDOW_HOURS * HOUR);
      }
      store.erasure.erase(id);
      store.scrub.request();
    }
    return left;
  });
}

export function allowChallenges({ store }: App, userId: string, isAllowed: boolean): Promise<void> {
  return store.write(() => {
    store.marks.remove(NO_SERVER, userId, 'no-challenges');
    if (!isAllowed) store.marks.add(NO_SERVER, userId, 'no-challenges', null);
  });
}

/** Past a limit on how often, it stays owed and a later sweep does it. */
export function scrubIfOwed({ store: { scrub }, limits }: App): void {
  if (scrub.owed() === 'refill' && limits[scrub.size() < LARGE_SCRUB ? 'scrubs' : 'largeScrubs'].allows(''))
    scrub.refill();
  if (scrub.owed() === 'empty-log') scrub.emptyLog();
}

function resign(app: App, game: Game, userId: string): void {
  const seat = seatOf(game, userId) ?? 0;
  advance(app, game, { ...wayOut(game, seat), seat, round: roundInPlay(game.match) });
}

function wayOut({ match }: Game, seat: Seat): Move {
  if (!match.isAccepted) return { kind: seat === 0 ? 'cancel' : 'decline' };
  return { kind: match.format.kind === 'open' ? 'finish' : 'resign' };
}

function leaveEvent(app: App, id: number, player: number): void {
  const tournament = loadTournament(app, id);
  const { entrants, play, ending } = tournament;
  const entrant = entrants.find((candidate) => candidate.id === player);
  if (entrant && !ending && (!play || survivors(play).includes(player))) withdraw(app, tournament, entrant);
}
