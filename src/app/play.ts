import type { MatchRefusal, Move } from '../match/act.ts';
import type { Game } from '../match/game.ts';
import { roundInPlay } from '../match/match.ts';
import { CLASSIC } from '../rules/built-in.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import { advance, save } from './advance.ts';
import type { Actor, App } from './app.ts';
import { Refusal } from './refusal.ts';
import { createSolo } from './start.ts';

export interface Played {
  readonly game: Game;
  /** Why the move changed nothing, if it did not. */
  readonly ignored: MatchRefusal | null;
}

export function play(app: App, actor: Actor, gameId: number, round: number, move: Move): Promise<Played> {
  return app.store.write(() => apply(app, ownGame(app, actor, gameId), round, move));
}

/** Plays in the actor's latest solo game in this channel, or else the first round of a new open run. */
export function playTyped(
  app: App,
  actor: Actor,
  rules: RuleSet | null,
  read: (rules: RuleSet) => Move,
): Promise<Played & { isNew: boolean }> {
  return app.store.write(() => {
    const player = app.store.players.enrol(actor.server, actor.userId, actor.name);
    const found = app.store.games.latestUnfinished(player.id, actor.channel, rules?.id ?? null);
    if (found)
      return { ...apply(app, found, roundInPlay(found.match), read(found.match.rules)), isNew: false };
    const terms = { rules: rules ?? CLASSIC, format: { kind: 'open' }, isPrivate: true } as const;
    const move = read(terms.rules);
    // Nobody saw a seal for this round, so none is opened.
    return { ...apply(app, { ...createSolo(app, actor, terms), nonce: null }, 1, move), isNew: true };
  });
}

/** Prefers this channel, but a game whose channel is gone must not be out of reach. */
export function resume({ store }: App, actor: Actor): Game {
  const player = store.players.find(actor.server, actor.userId);
  const latestIn = (channel: string | null): Game | undefined =>
    player && store.games.latestUnfinished(player.id, channel, null);
  const game = latestIn(actor.channel) ?? latestIn(null);
  if (!game) throw new Refusal('nothing-to-resume');
  return game;
}

/** A second press finds the rematch that the first one started, for as long as that is unfinished. */
export function rematch(app: App, actor: Actor, gameId: number): Promise<{ game: Game; isNew: boolean }> {
  return app.store.write(() => {
    const previous = ownGame(app, actor, gameId);
    const running = previous.match.ending ? app.store.games.find(previous.rematchId ?? 0) : previous;
    if (running && !running.match.ending) return { game: running, isNew: false };
    const game = createSolo(app, actor, { ...previous.match, isPrivate: previous.isPrivate });
    save(app, { ...previous, rematchId: game.id });
    return { game, isNew: true };
  });
}

export function loadGame(app: App, gameId: number): Game {
  const game = app.store.games.find(gameId);
  if (!game) throw new Refusal('game-gone');
  return game;
}

function ownGame(app: App, actor: Actor, gameId: number): Game {
  const game = loadGame(app, gameId);
  if (game.player.userId !== actor.userId) throw new Refusal('not-your-game', { name: game.player.name });
  if (game.player.name === actor.name) return game;
  return { ...game, player: app.store.players.enrol(game.server, actor.userId, actor.name) };
}

function apply(app: App, game: Game, round: number, move: Move): Played {
  const next = advance(app, game, { ...move, seat: 0, round });
  if (next === 'not-allowed') throw new Refusal('unknown-button');
  return typeof next === 'string' ? { game, ignored: next } : { game: next, ignored: null };
}
