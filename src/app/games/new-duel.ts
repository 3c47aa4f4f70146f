import type { Duel } from '../../match/game.ts';
import { NO_SCORE } from '../../match/match.ts';
import { newPace } from '../../match/pace.ts';
import type { App, Place } from '../app.ts';
import { timeGame } from '../deadlines/clocks.ts';
import { requireStored } from '../settings/rule-sets.ts';
import { ratedStatusNow } from './rated-status.ts';

const UNPLAYED = {
  id: 0,
  endedAt: null,
  rematchId: null,
  rematchAsker: null,
  changes: null,
  early: NO_SCORE,
  isVoided: false,
  tournament: null,
} as const;

interface NewDuel extends Pick<Duel, 'player' | 'opponent' | 'match' | 'seconds'> {
  readonly tournament?: number;
  readonly isFriendly?: boolean;
}

/** Call it inside a write. */
export function createDuel(app: App, place: Place, { isFriendly, ...terms }: NewDuel): Duel {
  const { server, channel } = place;
  const now = app.clock.now();
  requireStored(app, terms.match.rules);
  const ratedStatus = isFriendly ? 'friendly' : ratedStatusNow(app, { ...terms, server }, place);
  // A tournament does not wait for its players.
  const pace = newPace(now, terms.match.contest === 'knockout');
  const duel = app.store.games.insert<Duel>(
    { ...UNPLAYED, ...terms, kind: 'duel', server, channel, ratedStatus, pace },
    now,
  );
  app.store.games.save(duel);
  timeGame(app, duel);
  return duel;
}
