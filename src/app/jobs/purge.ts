import type { App } from '../app.ts';
import { DAY } from '../process/clock.ts';
import type { Job } from '../process/jobs.ts';

/** How long a server's data outlasts the bot's removal, and a copy or the record of a deletion its making. */
export const RETENTION = 30 * DAY;

/** A scrub of this many players takes some seconds of steps, so it is done more rarely. */
const LARGE_SCRUB = 200_000;

/** Deletes the rest of an erased player's rows. */
export function purgePlayer({ store, jobs }: App, player: number, server: string): Promise<boolean> {
  return jobs.run(`purge player ${player}`, async function* (): Job {
    const step = (): boolean => {
      if (store.erasure.purgePlayer(player)) return true;
      store.ruleSets.dropUnused(server);
      store.scrub.request();
      return false;
    };
    while (await store.write(step)) yield;
  });
}

/** Those that removed the bot long enough ago. */
export function serversToPurge(app: App): string[] {
  return app.store.departures.due(removedBy(app));
}

/** Call it only once Discord has said that the bot is not in that server. */
export function purgeServer(app: App, server: string): Promise<boolean> {
  const { store, jobs, log } = app;
  const { departures, erasure, scrub } = store;
  const step = (): boolean => {
    if (erasure.purgeServer(server)) return true;
    departures.finishDeletion(server);
    scrub.request();
    return false;
  };
  return jobs.run(`purge server ${server}`, async function* (): Job {
    const at = await store.write(() => departures.beginDeletion(server, removedBy(app)));
    if (at === undefined) return;
    log.warn({ server, removedAt: new Date(at) }, 'Deleting the data of a server that removed the bot.');
    while (await store.write(step)) yield;
    void scrubIfOwed(app);
  });
}

function removedBy({ clock }: App): number {
  return (clock.agreedTime() ?? 0) - RETENTION;
}

/** Past a limit on how often, or while a backup reads, it stays owed and a later sweep does it. */
export async function scrubIfOwed({ store, jobs, limits }: App): Promise<void> {
  const { scrub } = store;
  if (!scrub.next()) return;
  await jobs.run('scrub', async function* (): Job {
    for (let stage = scrub.next(); stage; stage = scrub.next()) {
      if (stage === 'begin' && !limits[scrub.size() < LARGE_SCRUB ? 'scrubs' : 'largeScrubs'].allows(''))
        return;
      if (stage === 'empty-log' && !scrub.emptyLog()) return;
      yield await store.write(
        stage === 'begin' ? scrub.begin : stage === 'move' ? scrub.moveSome : scrub.finish,
      );
    }
  });
}
