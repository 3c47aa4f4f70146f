import { type Duel, NO_SERVER, type RatedStatus } from '../../match/game.ts';
import { PAIR_WINDOW_HOURS, RATED_PER_PAIR } from '../../rating/ladder.ts';
import { isBalanced } from '../../rules/rule-set.ts';
import type { RatedCounts } from '../../store/tables/duels.ts';
import type { App, Place } from '../app.ts';
import { HOUR } from '../process/clock.ts';

type Pairing = Pick<Duel, 'server' | 'player' | 'opponent' | 'match'>;

/** A running duel holds a place under the pair's cap, so that one announced as rated can stay so. */
export function ratedStatusNow(app: App, duel: Pairing, { isHidden }: Place): RatedStatus {
  const { store, clock } = app;
  const seated = [duel.player, duel.opponent].flatMap((player) => player ?? []);
  if (duel.server === NO_SERVER) return 'no-server';
  // A forfeit could not be confirmed there, so a loser could just leave.
  if (isHidden) return 'hidden';
  if (!isBalanced(duel.match.rules)) return 'unbalanced';
  if (seated.some(({ id }) => store.players.isBarred(id))) return 'barred';
  if (seated.some(({ userId }) => store.flags.has(null, userId, 'deleted-rated', clock.now())))
    return 'returned';
  const { ended, running } = ratedLately(app, duel);
  return ended + running < RATED_PER_PAIR ? 'rated' : 'pair-cap';
}

/** Holds a duel that is ending to the cap, however it came to be rated. Call it inside a write. */
export function withFinalStatus(app: App, duel: Duel): Duel {
  if (duel.ratedStatus !== 'rated' || ratedLately(app, duel).ended < RATED_PER_PAIR) return duel;
  const capped: Duel = { ...duel, ratedStatus: 'pair-cap' };
  app.store.games.saveTerms(capped, app.clock.now());
  return capped;
}

function ratedLately({ store, clock }: App, { player, opponent }: Pairing): RatedCounts {
  const [now, window] = [clock.now(), PAIR_WINDOW_HOURS * HOUR];
  // A result dated far ahead by a wrong clock must not hold its place for years.
  return store.duels.ratedBetween([player.id, opponent?.id ?? 0], now - window, now + window);
}
