import type { Game } from '../match/game.ts';
import { type Format, newMatch } from '../match/match.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import { openRound } from './advance.ts';
import type { Actor, App } from './app.ts';
import { Refusal } from './refusal.ts';

export interface SoloTerms {
  readonly rules: RuleSet;
  readonly format: Format;
  readonly isPrivate: boolean;
}

export function startSolo(app: App, actor: Actor, terms: SoloTerms): Promise<Game> {
  return app.store.write(() => createSolo(app, actor, terms));
}

/** Call it inside a write. */
export function createSolo(app: App, actor: Actor, { rules, format, isPrivate }: SoloTerms): Game {
  if (!app.limits.starts.allows(actor.userId)) throw new Refusal('starting-too-fast');
  const game = app.store.games.insert(
    {
      server: actor.server,
      channel: actor.channel,
      player: app.store.players.enrol(actor.server, actor.userId, actor.name),
      match: newMatch(rules, format),
      nonce: null,
      lastNonce: null,
      isPrivate,
      dueAt: null,
      rematchId: null,
      revision: 0,
    },
    app.clock.now(),
  );
  return openRound(app, game);
}
