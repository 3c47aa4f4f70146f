import { DAILY_ROUNDS, dayOf } from '../../match/daily.ts';
import { type Game, isDaily } from '../../match/game.ts';
import { pick } from '../../opponents/random.ts';
import { KINDS, rivalOn } from '../../opponents/rivals/rivals.ts';
import { CLASSIC } from '../../rules/built-in.ts';
import { type Actor, type App, enrol, write } from '../app.ts';
import { Refusal } from '../refusal.ts';
import { createSolo } from './start.ts';

const TERMS = {
  rules: CLASSIC,
  length: { kind: 'rounds', count: DAILY_ROUNDS },
  computer: 'rival',
  isPrivate: true,
} as const;

/** The actor's game of today, begun if they have none. */
export function todaysGame(app: App, actor: Actor): Promise<{ game: Game; isNew: boolean }> {
  const { store, clock, random } = app;
  return write(app, (app) => {
    const day = dayOf(clock.now());
    if (store.flags.has(actor.server, actor.userId, 'deleted-daily', clock.now()))
      throw new Refusal('daily-played');
    const { id: player } = enrol(app, actor.server, actor);
    const known = store.games.find(store.dailies.gameOn(player, day));
    if (known) return { game: known, isNew: false };
    const habit = pick(KINDS[rivalOn(day).kind].habits, random);
    const game = createSolo(app, actor, TERMS, {
      day,
      habit,
      nonce: random.nonce(),
      runBefore: store.dailies.runOn(player, day - 1),
    });
    if (isDaily(game)) store.dailies.insert(game);
    return { game, isNew: true };
  });
}

export function isPastItsDay({ clock }: App, game: Game): boolean {
  return isDaily(game) && dayOf(clock.now()) > game.daily.day;
}
