import { deleteCopiesBefore } from '../store/copies.ts';
import type { App } from './app.ts';
import { scrubIfOwed } from './privacy/delete.ts';
import { retireIdlers } from './ratings.ts';
import { RETENTION, type Repairs } from './repairs.ts';

/** What time alone makes due, apart from games. Cheap when there is nothing to do. */
export async function keepHouse(app: App, repairs: Repairs): Promise<void> {
  const { store, clock, limits } = app;
  await retireIdlers(app);
  if (limits.tidying.allows('')) {
    deleteCopiesBefore(store.path, clock.now() - RETENTION);
    await store.write(() => store.marks.deleteExpired(clock.now()));
  }
  await repairs.run();
  scrubIfOwed(app);
}
