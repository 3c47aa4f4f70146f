import type { Log } from '../../log.ts';
import type { Store } from '../../store/store.ts';
import type { DeletionList } from '../../store/tables/deletions.ts';
import { createApp } from '../app.ts';
import { RETENTION } from '../jobs/purge.ts';
import { systemClock } from '../process/clock.ts';
import { secureRandom } from '../process/secure-random.ts';
import { deletePerson, finishDeleting } from './delete.ts';

/**
 * Repeats in a backup the deletions that it has missed, and says how many people that was. One that was made
 * after a deletion has the record of it, so whatever it holds of that person is from after their return.
 */
export async function deleteAgain(store: Store, deletions: DeletionList, log: Log): Promise<number> {
  const droppedUpTo = Number(store.installation.get('running-at') ?? 0) - RETENTION;
  const missed = store.players
    .userIds()
    .map((userId) => ({ userId, at: deletions.timeOf(userId) ?? 0 }))
    .filter(({ userId, at }) => at > Math.max(0, droppedUpTo) && at > (store.deletions.timeOf(userId) ?? 0))
    .sort((first, second) => first.at - second.at);

  // Each is dated as it was the first time, so that nothing is kept for longer than was promised.
  let time = 0;
  const app = createApp(store, { ...systemClock, now: () => time, monotonic: () => time }, secureRandom, log);
  for (const { userId, at } of missed) {
    time = at;
    await deletePerson(app, userId);
    await store.write(() => store.deletions.set(userId, at));
  }
  // Also of people who are not in this backup, since the next restore may be of one that they are in.
  await store.write(() => store.deletions.takeOver(deletions));
  await finishDeleting(app);
  await app.tasks.finished();
  return missed.length;
}
