import { NO_SERVER, tournamentOf } from '../../match/game.ts';
import { idOf } from '../../store/subject.ts';
import type { Deadline, ShardSet } from '../../store/tables/deadlines.ts';
import { StorageFailure } from '../../store/writer.ts';
import type { App } from '../app.ts';
import { loadGame, loadSettle, loadTournament } from '../load.ts';
import { callSettlers } from '../settles/play.ts';
import { callPlayers } from '../tournaments/calls.ts';
import { LONG_OUTAGE, restartClock } from './clocks.ts';
import { makeWaiting } from './waiting.ts';

const CLOCKS_PER_STEP = 100;

/** Stores the time up to which every outage has been made up for, so that the next start knows its own. */
export function noteRunning({ store, clock, outages }: App): Promise<void> {
  return store.write(() =>
    store.installation.set('running-at', String(outages.since(NO_SERVER) ?? clock.now())),
  );
}

/** A restored database has no such time, and its outage counts as long. One with no deadlines has had none. */
export function lastRunningAt({ store, clock }: App): number {
  const noted = store.installation.get('running-at');
  if (noted) return Number(noted);
  const lastStart = store.deadlines.lastStart();
  return lastStart ? Math.min(lastStart, clock.now() - 2 * LONG_OUTAGE) : clock.now();
}

/** Ends an outage, so that it costs nobody a game. After a short one, the short clocks just start again. */
export async function makeUpForOutage(app: App, shards: ShardSet, since: number): Promise<void> {
  const { store, clock, log } = app;
  const length = clock.now() - since;
  const isLong = length > LONG_OUTAGE;
  const recalled = new Set<number>();
  const short = store.deadlines.short(shards);
  // If it is the disk that failed, this finds out whether it still does.
  await noteRunning(app);
  await store.write(() => store.deadlines.shift(shards, { length, isLong }, clock.now()));
  while (short.length > 0) {
    const step = short.splice(0, CLOCKS_PER_STEP).map((deadline) =>
      store
        .write(() => (isLong ? interrupt(app, deadline, recalled) : restartClock(app, deadline.subject)))
        .catch((err: unknown) => {
          if (err instanceof StorageFailure) throw err;
          log.error({ err, subject: deadline.subject }, 'A clock could not be started again.');
        }),
    );
    await Promise.all(step);
  }
  app.outages.end(shards.ids);
  log.info({ shards: shards.ids, seconds: Math.round(length / 1000) }, 'An outage is over.');
}

/** A duel waits for its players. A tournament or a settle cannot, so it calls them back. */
export function interrupt(app: App, { subject, kind }: Deadline, recalled = new Set<number>()): void {
  const game = kind === 'throw' ? loadGame(app, idOf(subject)) : null;
  const tournament = game ? tournamentOf(game) : idOf(subject);
  if (kind === 'settle') callSettlers(app, loadSettle(app, idOf(subject)));
  else if (tournament === null) {
    if (game?.kind === 'duel' && !game.match.ending) makeWaiting(app, game);
  } else if (!recalled.has(tournament)) {
    recalled.add(tournament);
    callPlayers(app, loadTournament(app, tournament), 'recall');
  }
}
