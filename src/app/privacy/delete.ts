import { NO_SERVER } from '../../match/game.ts';
import type { App } from '../app.ts';
import { type Writing, write } from '../app.ts';
import { purgePlayer, scrubIfOwed } from '../jobs/purge.ts';
import { LIVES } from '../lives.ts';

/** Resigns a person's games and removes them from every server, in short steps. Their opponents keep their results. */
export async function deletePerson(app: App, userId: string): Promise<void> {
  const { store } = app;
  const players = store.players.everywhere(userId);
  // A backup may hold them even so.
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
