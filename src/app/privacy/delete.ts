import type { Move } from '../../match/act.ts';
import { dayOf, startOf } from '../../match/daily.ts';
import { type Game, NO_SERVER, seatOf } from '../../match/game.ts';
import { roundInPlay, type Seat } from '../../match/match.ts';
import { RETURN_DAYS } from '../../rating/ladder.ts';
import { ALL_TIME } from '../../stats/period.ts';
import { seasonSubject, tournamentSubject } from '../../store/subject.ts';
import { survivors } from '../../tournament/tournament.ts';
import type { App } from '../app.ts';
import { advance } from '../games/advance.ts';
import { purgePlayer, scrubIfOwed } from '../jobs/purge.ts';
import { loadGame, loadTournament } from '../load.ts';
import { DAY } from '../process/clock.ts';
import { reviewPrizes } from '../seasons/seasons.ts';
import { bringToBottom } from '../tournaments/calls.ts';
import { close, withdraw } from '../tournaments/official.ts';

const GAMES_PER_STEP = 20;

/** Resigns a person's games and removes them from every server, in short steps. Their opponents keep their results. */
export async function deletePerson(app: App, userId: string): Promise<void> {
  const { store } = app;
  const players = store.players.everywhere(userId);
  // A backup may hold them even so.
  if (players.length === 0) await store.write(() => store.deletions.note(userId, app.clock.now()));
  for (const { id, server } of players) {
    while (!store.players.isErased(id)) await store.write(() => leave(app, userId, server, id));
  }
}

/** Deletes what is left of erased players, and then scrubs the file if that is allowed yet. */
export async function finishDeleting(app: App): Promise<void> {
  await Promise.all(
    app.store.erasure.pending().map(({ player, server }) => purgePlayer(app, player, server)),
  );
  await scrubIfOwed(app);
}

export function allowChallenges({ store }: App, userId: string, isAllowed: boolean): Promise<void> {
  return store.write(() => {
    store.flags.remove(NO_SERVER, userId, 'no-challenges');
    if (!isAllowed) store.flags.add(NO_SERVER, userId, 'no-challenges', null);
  });
}

/** Ends some of the player's games, and erases them if that was all. */
function leave(app: App, userId: string, server: string, player: number): void {
  const { store } = app;
  if (store.players.isErased(player)) return;
  const games = store.games.unfinishedOf(player, GAMES_PER_STEP);
  for (const game of games) resign(app, loadGame(app, game), userId);
  if (games.length === GAMES_PER_STEP) return;
  for (const { id } of store.tournaments.open(server)) leaveTournament(app, id, player);
  leaveFlags(app, userId, server, player);
  leavePrizes(app, server, player);
  store.erasure.erase(player);
  store.deletions.note(userId, app.clock.now());
}

/** Otherwise deleting would make a fresh opponent, wipe a poor record, buy a second daily, and hide duels from a referee. */
function leaveFlags({ store, clock }: App, userId: string, server: string, player: number): void {
  const { dailies, flags, ratings, reader } = store;
  const until = clock.now() + RETURN_DAYS * DAY;
  if (ratings.current(player, ALL_TIME)) flags.add(server, userId, 'deleted-rated', until, player);
  if (reader.roundsIn(player, ALL_TIME) > 0) flags.add(server, userId, 'deleted-reader', until);
  const today = dayOf(clock.now());
  if (dailies.gameOn(player, today)) flags.add(server, userId, 'deleted-daily', startOf(today + 1));
}

function leavePrizes(app: App, server: string, player: number): void {
  const { players, tournaments, seasons, outdated } = app.store;
  // Their bar will no longer be known here, and must go on keeping their wins from counting.
  if (players.isBarred(player)) tournaments.barPrizesOf(player);
  const placedIn = seasons.placedIn(player);
  for (const season of placedIn) outdated.mark(seasonSubject(season));
  if (placedIn.length > 0) reviewPrizes(app, server);
}

function resign(app: App, game: Game, userId: string): void {
  const seat = seatOf(game, userId) ?? 0;
  advance(app, game, { ...wayOut(game, seat), seat, round: roundInPlay(game.match) });
}

function wayOut({ match }: Game, seat: Seat): Move {
  if (!match.isAccepted) return { kind: seat === 0 ? 'cancel' : 'decline' };
  return { kind: match.length.kind === 'open' ? 'finish' : 'resign' };
}

function leaveTournament(app: App, id: number, player: number): void {
  const tournament = loadTournament(app, id);
  const { entrants, play, host, schedule } = tournament;
  const entrant = entrants.find((candidate) => candidate.id === player);
  if (entrant && (!play || survivors(tournament).includes(player))) withdraw(app, tournament, entrant);
  // Their bar will no longer be known here, and must go on keeping them from counting towards a title.
  if (app.store.players.isBarred(player)) app.store.tournaments.setThrown(0, id, player);
  // Its host could never start or cancel it, and could open another beside it.
  if (!play && host.id === player) {
    if (schedule) bringToBottom(app, tournament);
    close(app, tournament, 'cancelled', 'no-host');
  } else if (entrant || host.id === player || schedule?.series?.lastChampion === player) {
    // Their name goes from its message.
    app.store.outdated.mark(tournamentSubject(id));
  }
}
