import type { MatchRefusal, Move } from '../match/act.ts';
import { type Game, playerAt, seatOf, withPlayer } from '../match/game.ts';
import { roundInPlay, type Seat } from '../match/match.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import type { GameFilter } from '../store/games.ts';
import { advance, loadGame } from './advance.ts';
import { type Actor, type App, enrol } from './app.ts';
import { preferencesOf } from './preferences.ts';
import { Refusal } from './refusal.ts';
import { createSolo } from './start.ts';

export interface Played {
  readonly game: Game;
  /** Why the move changed nothing, if it did not. */
  readonly ignored: MatchRefusal | null;
}

export function play(app: App, actor: Actor, gameId: number, round: number, move: Move): Promise<Played> {
  return app.store.write(() => {
    const found = loadGame(app, gameId);
    // Whoever presses, a board that missed its last drawing gets it now.
    if (found.match.ending) return { game: found, ignored: 'ended' };
    const { game, seat } = takeSeat(app, actor, found);
    return apply(app, game, seat, round, move);
  });
}

/** Plays in the actor's latest solo game in this channel, or else the first round of a new open run. */
export function playTyped(
  app: App,
  actor: Actor,
  named: RuleSet | null,
  read: (rules: RuleSet) => Move,
): Promise<Played & { isNew: boolean }> {
  return app.store.write(() => {
    const filter = { contest: 'solo', channel: actor.channel, ...(named && { rules: named.id }) } as const;
    const found = app.store.games.latestUnfinished(enrol(app, actor.server, actor).id, filter);
    if (found)
      return { ...apply(app, found, 0, roundInPlay(found.match), read(found.match.rules)), isNew: false };
    const rules = named ?? preferencesOf(app, actor.server).rules;
    const move = read(rules);
    // Nobody saw a seal for this round, so none is opened.
    const unsealed = {
      ...createSolo(app, actor, { rules, format: { kind: 'open' }, computer: 'random', isPrivate: true }),
      nonce: null,
    };
    return { ...apply(app, unsealed, 0, 1, move), isNew: true };
  });
}

/** Prefers this channel, but a game whose channel is gone must not be out of reach. */
export function resume({ store }: App, actor: Actor): Game {
  const player = store.players.find(actor.server, actor.userId);
  const latest = (filter: GameFilter): Game | undefined =>
    player && store.games.latestUnfinished(player.id, filter);
  const game = latest({ channel: actor.channel }) ?? latest({});
  if (!game) throw new Refusal('nothing-to-resume');
  return game;
}

/** The actor's seat, and the game with their name brought up to date. Onlookers are refused. */
export function takeSeat<G extends Game>(app: App, actor: Actor, game: G): { game: G; seat: Seat } {
  const seat = seatOf(game, actor.userId);
  if (seat === undefined) {
    const opponent = playerAt(game, 1);
    throw opponent
      ? new Refusal('not-your-duel', { first: game.player.name, second: opponent.name })
      : new Refusal('not-your-game', { name: game.player.name });
  }
  if (playerAt(game, seat)?.name === actor.name) return { game, seat };
  return { game: withPlayer(game, seat, enrol(app, game.server, actor)), seat };
}

export function apply(app: App, game: Game, seat: Seat, round: number, move: Move): Played {
  const next = advance(app, game, { seat, round, ...move });
  if (next === 'not-allowed') throw new Refusal('unknown-button');
  return typeof next === 'string' ? { game, ignored: next } : { game: next, ignored: null };
}
