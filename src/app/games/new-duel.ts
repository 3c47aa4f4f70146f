import { type Duel, NO_SERVER, type RatedStatus } from '../../match/game.ts';
import { NO_SCORE } from '../../match/match.ts';
import { PAIR_WINDOW_HOURS, RATED_PER_PAIR } from '../../rating/ladder.ts';
import { isBalanced } from '../../rules/rule-set.ts';
import type { App, Place, Writing } from '../app.ts';
import { HOUR } from '../process/clock.ts';
import { requireStored } from '../settings/rule-sets.ts';
import { openDuelRound } from './clock.ts';

const UNPLAYED = {
  id: 0,
  endedAt: null,
  rematchId: null,
  changes: null,
  early: NO_SCORE,
  isVoided: false,
  tournament: null,
} as const;

interface NewDuel extends Pick<Duel, 'player' | 'opponent' | 'match' | 'seconds'> {
  readonly tournament?: number;
  readonly isFriendly?: boolean;
}

export function createDuel(app: Writing, place: Place, { isFriendly, ...terms }: NewDuel): Duel {
  const { server, channel } = place;
  const now = app.clock.now();
  requireStored(app, terms.match.rules);
  const ratedStatus = isFriendly ? 'friendly' : ratedStatusNow(app, terms, place);
  const timing = {
    isTimed: terms.seconds !== null,
    isHidden: place.isHidden === true,
    pressedAt: [now, now],
  } as const;
  const duel = app.store.games.insert<Duel>(
    { ...UNPLAYED, ...terms, kind: 'duel', server, channel, ratedStatus, ...timing },
    now,
  );
  return openDuelRound(app, duel);
}

type Pairing = Pick<Duel, 'player' | 'opponent' | 'match'>;

/** A rated challenge holds one of its pair's places until it ends, so that it can stay rated. */
export function ratedStatusNow(
  { store, clock }: App,
  { player, opponent, match }: Pairing,
  place: Place,
): RatedStatus {
  const seated = opponent ? [player, opponent] : [player];
  const [now, window] = [clock.now(), PAIR_WINDOW_HOURS * HOUR];
  if (place.server === NO_SERVER) return 'no-server';
  // Its creator can shut the other player out.
  if (place.isPrivateThread) return 'private-thread';
  // A player could run out of time there without having been pinged.
  if (place.isHidden) return 'hidden';
  if (!isBalanced(match.rules)) return 'unbalanced';
  if (seated.some(({ id }) => store.players.isBarred(id))) return 'barred';
  if (seated.some(({ userId }) => store.flags.has(null, userId, 'deleted-rated', now))) return 'returned';
  // A result dated far ahead by a wrong clock must not hold its place for years.
  const held = store.duels.ratedBetween([player.id, opponent?.id ?? 0], now - window, now + window);
  return held < RATED_PER_PAIR ? 'rated' : 'pair-cap';
}
