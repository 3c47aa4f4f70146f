import { NO_SERVER } from '../../match/game.ts';
import type { DeletionList } from '../../store/tables/deletions.ts';
import { type App, appAt, type Writing, write } from '../app.ts';
import { purgePlayer, RETENTION, scrubIfOwed } from '../jobs/purge.ts';
import { LIVES } from '../lives.ts';

/** Resigns a person's games and removes them from every server, in short steps. Their opponents keep their results. */
export async function deletePerson(app: App, userId: string): Promise<void> {
  const { store } = app;
  const players = store.players.everywhere(userId);
  // They may be in a backup, so a restore needs the record of this deletion all the same.
  if (players.length === 0) await store.write(() => store.deletions.note(userId, app.clock.now()));
  for (const { id, server } of players) {
    while (!store.players.isErased(id)) await write(app, (app) => forgetSome(app, id, server));
  }
}

/** Deletes what is left of erased players, and then scrubs the file if that is allowed yet. */
export async function finishDeleting(app: App): Promise<void> {
  await Promise.all(
    app.store.erasure.pending().map(({ player, server }) => purgePlayer(app, player, server)),
  );
  await scrubIfOwed(app);
}

export function allowChallenges({ store }: App, userId: string, isAllowed: boolean): Promise<void> {
  return store.write(() => {
    store.flags.remove(NO_SERVER, userId, 'no-challenges');
    if (!isAllowed) store.flags.add(NO_SERVER, userId, 'no-challenges', null);
  });
}

/** Takes the player out of some subjects, and erases them if that was all. */
function forgetSome(app: Writing, id: number, server: string): void {
  const { players, erasure, deletions } = app.store;
  if (players.isErased(id)) return;
  const player = players.get(id);
  if (Object.values(LIVES).some((life) => life.forget(app, player, server) === 'more')) return;
  erasure.erase(id);
  deletions.note(player.userId, app.clock.now());
}

/**
 * Repeats in a backup the deletions that it has missed, and says how many people that was. One that was made
 * after a deletion has the record of it, so whatever it holds of that person is from after their return.
 */
export async function deleteAgain(present: App, deletions: DeletionList): Promise<number> {
  const { store } = present;
  const droppedUpTo = Number(store.installation.get('running-at') ?? 0) - RETENTION;
  const missed = store.players
    .userIds()
    .map((userId) => ({ userId, at: deletions.timeOf(userId) ?? 0 }))
    .filter(({ userId, at }) => at > Math.max(0, droppedUpTo) && at > (store.deletions.timeOf(userId) ?? 0))
    .sort((first, second) => first.at - second.at);

  // Each is dated as it was the first time, so that nothing is kept for longer than was promised.
  let time = 0;
  const app = appAt(present, () => time);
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
