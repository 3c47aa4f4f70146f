import type { Game } from '../../match/game.ts';
import { findThrow, type RuleSet, type ThrowId } from '../../rules/rule-set.ts';
import { formatOf } from '../../tournament/formats.ts';
import { type Entrant, pairingsOf, survivors, type Tournament } from '../../tournament/tournament.ts';
import type { Actor, App } from '../app.ts';
import { loadGame, loadOpenTournament, loadTournament } from '../load.ts';
import { Refusal } from '../refusal.ts';
import { conditionsOf, progress } from './progress.ts';

/** Where the tournament has no match for them, one that it has let go of and that is still running. */
export function myMatch(app: App, actor: Actor, id: number): Game {
  const tournament = loadTournament(app, id);
  const player = tournament.entrants.find(({ userId }) => userId === actor.userId)?.id ?? 0;
  const running = pairingsOf(tournament)
    .flat()
    .flatMap(({ players, game }) => (game !== null && players.includes(player) ? loadGame(app, game) : []))
    .findLast(({ match }) => !match.ending);
  if (running) return running;
  requireSurvivor(loadOpenTournament(app, id), actor);
  throw new Refusal('no-match-yet');
}

/** Gives the throw that was locked before, if there was one. */
export function throwInRound(
  app: App,
  actor: Actor,
  { tournament: id, round, choice }: { tournament: number; round: number; choice: ThrowId },
): Promise<{ rules: RuleSet; choice: ThrowId } | null> {
  return app.store.write(() => {
    const tournament = loadOpenTournament(app, id);
    const { play, rules, entrants } = tournament;
    const format = formatOf(tournament);
    if (!play || !format.throws || !findThrow(rules, choice)) throw new Refusal('unknown-button');
    const locked = format.throws.thrown(
      play,
      round,
      entrants.find(({ userId }) => userId === actor.userId)?.id ?? 0,
    );
    const isCurrent = round === format.round(play);
    // A repeat says nothing.
    if (!isCurrent && locked === choice) return null;
    const entrant = requireSurvivor(tournament, actor);
    if (!isCurrent) throw new Refusal('round-over');
    if (locked) return { rules, choice: locked };
    app.store.tournaments.setThrown(1, id, entrant.id);
    const marked = entrants.map((other) => (other === entrant ? { ...other, hasThrown: true } : other));
    const next = format.throws.withThrow(play, entrant.id, choice, conditionsOf(app, tournament));
    progress(app, { ...tournament, entrants: marked }, next);
    return null;
  });
}

/** Whether a tournament under way expects the player to throw on its own message. */
export function isInRound(app: App, server: string, player: number): boolean {
  return app.store.tournaments.open(server).some(({ id }) => {
    const tournament = loadTournament(app, id);
    return formatOf(tournament).throws && survivors(tournament).includes(player);
  });
}

/** Call it inside a write. */
export function timeOutRound(app: App, tournament: Tournament): void {
  const { throws } = formatOf(tournament);
  if (throws && tournament.play)
    progress(app, tournament, throws.timeOut(tournament.play, conditionsOf(app, tournament)));
}

function requireSurvivor(tournament: Tournament, actor: Actor): Entrant {
  const entrant = tournament.entrants.find(({ userId }) => userId === actor.userId);
  if (!entrant) throw new Refusal('not-entered');
  if (tournament.play && !survivors(tournament).includes(entrant.id)) throw new Refusal('you-are-out');
  return entrant;
}
