import { type Duel, NO_SERVER, type Player, type Stakes } from '../match/game.ts';
import { PAIR_WINDOW_HOURS, stakesOf } from '../rating/ladder.ts';
import { isBalanced } from '../rules/rule-set.ts';
import type { App } from './app.ts';
import { HOUR } from './clock.ts';

export function stakesNow(app: App, duel: Pick<Duel, 'server' | 'player' | 'opponent' | 'match'>): Stakes {
  const { server, player, opponent } = duel;
  return stakesOf({
    isInServer: server !== NO_SERVER,
    isBalanced: isBalanced(duel.match.rules),
    isBarred: [player, opponent].some((seated) => seated && isBarredIn(app, server, seated.userId)),
    recentRated: opponent ? recentRated(app, server, player, opponent) : 0,
  });
}

export function isBarredIn({ store, clock }: App, server: string, userId: string): boolean {
  return store.marks.count(server, userId, 'barred', clock.now()) > 0;
}

function recentRated({ store, clock }: App, server: string, one: Player, other: Player): number {
  const now = clock.now();
  const beforeDeleting = (returned: Player, opponent: Player): number =>
    store.marks.count(server, returned.userId, `rated-against:${opponent.id}`, now);
  const played = store.duels.ratedBetween([one.id, other.id], now - PAIR_WINDOW_HOURS * HOUR);
  return played + beforeDeleting(one, other) + beforeDeleting(other, one);
}
