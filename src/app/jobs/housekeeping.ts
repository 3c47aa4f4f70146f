import { deleteOldCopies } from '../../store/file/copies.ts';
import type { App } from '../app.ts';
import { DAY, HOUR } from '../process/clock.ts';
import type { Job } from '../process/jobs.ts';
import { idleBefore } from '../records/ratings.ts';
import { purgePlayer, RETENTION, scrubIfOwed } from './purge.ts';
import { repair } from './repair.ts';

/** Starts the jobs that are owed, or that time has made due. Cheap when there are none. */
export function keepHouse(app: App): void {
  const { store, clock, jobs, limits } = app;
  for (const server of store.repairs.servers()) void repair(app, server);
  for (const { player, server } of store.erasure.pending()) void purgePlayer(app, player, server);
  void scrubIfOwed(app);

  const now = clock.agreedTime();
  if (now === null) return;
  if (store.ratings.hasIdlers(idleBefore(now))) void jobs.run('retire idlers', () => retireIdlers(app, now));
  if (limits.tidying.allows('')) void jobs.run('tidy', () => tidy(app, now));
}

async function* retireIdlers({ store, log }: App, now: number): Job {
  let players = 0;
  while (store.ratings.hasIdlers(idleBefore(now))) {
    players += await store.write(() => store.ratings.retireIdlers(idleBefore(now)));
    yield;
  }
  log.info({ players }, 'Idle players have left the rating leaderboard.');
}

/** Drops what has outlived its use. */
async function* tidy({ store, log }: App, now: number): Job {
  for (const file of deleteOldCopies(store.path, now, RETENTION)) log.info({ file }, 'Deleted an old copy.');
  while ((await store.write(() => store.flags.deleteExpired(now))) > 0) yield;
  while ((await store.write(() => store.deletions.dropUpTo(now - RETENTION))) > 0) yield;
  while ((await store.write(() => store.notices.dropBefore(now - RETENTION))) > 0) yield;
  while ((await store.write(() => store.messages.dropTokensBefore(now - HOUR))) > 0) yield;
  while (await store.write(() => store.erasure.purgeSettles(now - DAY))) yield;
  while (store.tournaments.hasUnstarted())
    yield await store.write(() => store.tournaments.dropUnstarted().map(store.ruleSets.dropUnused));
}
