import { type Duel, type Game, playerAt } from '../../match/game.ts';
import { newMatch, otherSeat, type Seat } from '../../match/match.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import type { Actor, App } from '../app.ts';
import { loadGame } from '../load.ts';
import { Refusal } from '../refusal.ts';
import { currentVersion } from '../settings/rule-sets.ts';
import { saveAndTime } from './advance.ts';
import { createDuel } from './new-duel.ts';
import { takeSeat } from './play.ts';
import { findOrCreateSolo, limitStarts, limitUnfinished } from './start.ts';

export interface Rematch {
  /** `offered` comes with the ended duel, the others with the new game. */
  readonly state: 'offered' | 'started' | 'running';
  readonly game: Game;
  readonly isHushed?: boolean;
}

/** A later press finds the rematch that an earlier one started, for as long as that is unfinished. */
export function rematch(app: App, actor: Actor, gameId: number, isPrivate: boolean): Promise<Rematch> {
  return app.store.write(() => {
    const { game: previous, seat } = takeSeat(app, actor, loadGame(app, gameId));
    const { ending, isAccepted, contest } = previous.match;
    if (
      !ending ||
      !isAccepted ||
      contest === 'knockout' ||
      (previous.kind === 'solo' && previous.computer === 'rival')
    )
      throw new Refusal('unknown-button');
    const running = app.store.games.find(previous.rematchId ?? 0);
    if (running && !running.match.ending) return { state: 'running', game: running };
    const rules = currentVersion(
      app,
      previous.kind === 'solo' ? actor.server : previous.server,
      previous.match.rules,
    );
    if (previous.kind === 'duel') return duelRematch(app, actor, previous, seat, rules);
    const { game, isNew, isHushed } = findOrCreateSolo(app, actor, {
      ...previous,
      length: previous.match.length,
      rules,
      isPrivate: isPrivate || previous.isPrivate,
    });
    if (!isNew) return { state: 'running', game };
    app.store.games.save({ ...previous, rematchId: game.id });
    return { state: 'started', game, isHushed };
  });
}

function duelRematch(app: App, actor: Actor, previous: Duel, seat: Seat, rules: RuleSet): Rematch {
  const other = playerAt(previous, otherSeat(seat));
  if (!other || app.store.players.isErased(other.id)) throw new Refusal('game-gone');
  limitUnfinished(app, playerAt(previous, seat) ?? other);
  if (previous.rematchAsker === seat) throw new Refusal('rematch-needs-both');
  if (previous.rematchAsker === null) {
    return { state: 'offered', game: saveAndTime(app, { ...previous, rematchAsker: seat }) };
  }
  limitStarts(app, actor);
  const { player, opponent, seconds } = previous;
  const match = { ...newMatch('duel', rules, previous.match.length), isAccepted: true };
  const game = createDuel(
    app,
    { ...actor, server: previous.server },
    { player, opponent, match, seconds, isFriendly: previous.ratedStatus === 'friendly' },
  );
  saveAndTime(app, { ...previous, rematchAsker: null, rematchId: game.id });
  return { state: 'started', game };
}
