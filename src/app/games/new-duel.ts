import type { Duel } from '../../match/game.ts';
import { NO_SCORE } from '../../match/match.ts';
import type { Place, Writing } from '../app.ts';
import { requireStored } from '../settings/rule-sets.ts';
import { openDuelRound } from './pings.ts';
import { ratedStatusNow } from './rated-status.ts';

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
