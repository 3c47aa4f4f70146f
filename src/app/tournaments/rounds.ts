import type { Game } from '../../match/game.ts';
import { newMatch } from '../../match/match.ts';
import { findThrow, type RuleSet, type ThrowId } from '../../rules/rule-set.ts';
import { pairingOf, withGames } from '../../tournament/knockout.ts';
import { type LastStanding, playRound, withThrow, yetToThrow } from '../../tournament/last-standing.ts';
import { type Entrant, isPlayedOut, survivors, type Tournament } from '../../tournament/tournament.ts';
import { loadGame } from '../advance.ts';
import type { Actor, App } from '../app.ts';
import { SECOND } from '../clock.ts';
import { Refusal } from '../refusal.ts';
import { createDuel } from '../start.ts';
import { loadOpenTournament, loadTournament, progress } from './progress.ts';

/** Starts a knockout round's matches and their clocks, once its announcement is out. */
export function beginMatches(app: App, id: number, round: number): Promise<void> {
  return app.store.write(() => createMatches(app, loadTournament(app, id), round));
}

/** `announcedRound` comes from the button. It may be pressed before Discord has confirmed its message. */
export function myMatch(app: App, actor: Actor, id: number, announcedRound: number): Promise<Game> {
  return app.store.write(() => {
    createMatches(app, loadOpenTournament(app, id), announcedRound);
    const tournament = loadTournament(app, id);
    const entrant = survivorOf(tournament, actor);
    const pairing = tournament.play?.kind === 'knockout' ? pairingOf(tournament.play, entrant.id) : undefined;
    if (!pairing?.game || pairing.isDecided) throw new Refusal('no-match-yet');
    return loadGame(app, pairing.game);
  });
}

/** Gives the throw that was locked before, if there was one. */
export function throwAtHouse(
  app: App,
  actor: Actor,
  { tournament: id, round, choice }: { tournament: number; round: number; choice: ThrowId },
): Promise<{ rules: RuleSet; choice: ThrowId } | null> {
  return app.store.write(() => {
    const tournament = loadOpenTournament(app, id);
    const { play, rules } = tournament;
    if (play?.kind !== 'last-standing' || !findThrow(rules, choice)) throw new Refusal('unknown-button');
    const thrower = tournament.entrants.find(({ userId }) => userId === actor.userId);
    // A repeat says nothing.
    if (thrower && play.played[round - 1]?.throws[thrower.id] === choice) return null;
    const entrant = survivorOf(tournament, actor);
    if (round !== play.played.length + 1) throw new Refusal('round-over');
    const locked = play.current.throws[entrant.id];
    if (locked) return { rules, choice: locked };
    app.store.tournaments.markThrown(id, entrant.id);
    const entrants = tournament.entrants.map((other) =>
      other === entrant ? { ...other, hasThrown: true } : other,
    );
    progressStanding(app, { ...tournament, entrants }, withThrow(play, entrant.id, choice));
    return null;
  });
}

/** Whether the player is in a last standing that is under way. */
export function isStillStanding(app: App, server: string, player: number): boolean {
  return app.store.tournaments.open(server).some(({ id }) => {
    const { play } = loadTournament(app, id);
    return play?.kind === 'last-standing' && play.standing.includes(player);
  });
}

/** A round ends early once nobody is left to throw. Call it inside a write. */
export function progressStanding(app: App, tournament: Tournament, play: LastStanding): void {
  if (isPlayedOut(play) || yetToThrow(play).length > 0) progress(app, tournament, play, tournament.dueAt);
  else endHouseRound(app, tournament, play);
}

/** Call it inside a write. */
export function endHouseRound(app: App, tournament: Tournament, play: LastStanding): void {
  const dueAt = app.clock.now() + tournament.seconds * SECOND;
  progress(app, tournament, playRound(play, tournament.rules, app.random), dueAt);
}

function createMatches(app: App, tournament: Tournament, round: number): void {
  const { id, play, entrants, rules, bestOf, seconds } = tournament;
  if (tournament.ending || play?.kind !== 'knockout' || play.rounds.length !== round) return;
  const match = newMatch('knockout', rules, { kind: 'best-of', count: bestOf });
  const started = withGames(play, (players) => {
    const [player, opponent] = players.map((seated) => entrants.find((entrant) => entrant.id === seated));
    if (!player || !opponent)
      throw new Error(`The bracket of tournament ${id} names someone who did not enter.`);
    return createDuel(app, tournament, { player, opponent, match, seconds, tournament: id }).id;
  });
  progress(app, { ...tournament, recallAt: null }, started, null);
}

function survivorOf({ entrants, play }: Tournament, actor: Actor): Entrant {
  const entrant = entrants.find(({ userId }) => userId === actor.userId);
  if (!entrant) throw new Refusal('not-entered');
  if (play && !survivors(play).includes(entrant.id)) throw new Refusal('you-are-out');
  return entrant;
}
