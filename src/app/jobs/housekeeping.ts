import { deleteOldCopies } from '../../store/file/copies.ts';
import type { App } from '../app.ts';
import { HOUR, SECOND } from '../process/clock.ts';
import type { Job } from '../process/jobs.ts';
import { idleBefore } from '../records/ratings.ts';
import { purgePlayer, RETENTION, scrubIfOwed } from './purge.ts';
import { repair } from './repair.ts';

export function keepHouse(app: App): void {
  void app.chores.repeat(SECOND, () => app.store.writer.isHealthy && startOwedJobs(app));
  void app.chores.repeat(HOUR, () => app.jobs.run('tidy', () => tidy(app)));
}

/** Starts the jobs that the database has queued. It is cheap when there are none. */
function startOwedJobs(app: App): void {
  const { store } = app;
  for (const server of store.repairs.servers()) void repair(app, server);
  for (const { player, server } of store.erasure.pending()) void purgePlayer(app, player, server);
  void scrubIfOwed(app);
}

/** Drops what has outlived its use. */
async function* tidy({ store, clock, log }: App): Job {
  const now = clock.agreedTime();
  if (now === null || !store.writer.isHealthy) return;
  for (const file of deleteOldCopies(store.path, now, RETENTION)) log.info({ file }, 'Deleted an old copy.');
  while ((await store.write(() => store.ratings.retireIdlers(idleBefore(now)))) > 0) yield;
  while ((await store.write(() => store.flags.deleteExpired(now))) > 0) yield;
  while ((await store.write(() => store.deletions.dropUpTo(now - RETENTION))) > 0) yield;
  while ((await store.write(() => store.notices.dropBefore(now - RETENTION))) > 0) yield;
  while ((await store.write(() => store.messages.dropTokensBefore(now - HOUR))) > 0) yield;
  const purgeSpent = (): number =>
    [...new Set(store.erasure.purgeSpent(now))].map(store.ruleSets.dropUnused).length;
  while ((await store.write(purgeSpent)) > 0) yield;
}
