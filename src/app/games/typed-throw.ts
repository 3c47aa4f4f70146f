import type { Move } from '../../match/act.ts';
import type { Game } from '../../match/game.ts';
import { roundInPlay } from '../../match/match.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { type Actor, type App, enrol, write } from '../app.ts';
import { Refusal } from '../refusal.ts';
import { preferencesOf } from '../settings/preferences.ts';
import { isInRound } from '../tournaments/rounds.ts';
import { apply, type Played } from './play.ts';
import { runningDuel } from './resume.ts';
import { createSolo } from './start.ts';

export type Typed = (Played & { readonly isNew: boolean }) | { readonly duel: Game };

/**
 * Plays in the actor's latest solo game in this channel, or else the first round of a new open run.
 * While a clock is running for them it plays nothing, since they would take the answer for that game's.
 */
export function playTyped(
  app: App,
  actor: Actor,
  named: RuleSet | null,
  read: (rules: RuleSet) => Move,
): Promise<Typed> {
  return write(app, (app) => {
    const player = enrol(app, actor.server, actor);
    const duel = runningDuel(app, actor);
    if (duel) return { duel };
    if (isInRound(app, actor.server, player.id)) throw new Refusal('throw-at-house');
    const found = app.store.games.latestSolo(player.id, { channel: actor.channel, rules: named?.id ?? null });
    if (found)
      return { ...apply(app, actor, found, roundInPlay(found.match), read(found.match.rules)), isNew: false };
    const rules = named ?? preferencesOf(app, actor.server).rules;
    const move = read(rules);
    // Nobody saw a seal for this round, so none is opened.
    const unsealed = {
      ...createSolo(app, actor, { rules, length: { kind: 'open' }, computer: 'random', isPrivate: true }),
      nonce: null,
    };
    return { ...apply(app, actor, unsealed, 1, move), isNew: true };
  });
}
