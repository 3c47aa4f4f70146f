import { type App, createApp } from '../../src/app/app.ts';
import { type Clock, systemClock } from '../../src/app/process/clock.ts';
import { secureRandom } from '../../src/app/process/secure-random.ts';
import { createLog } from '../../src/log.ts';
import { openStore } from '../../src/store/store.ts';

/** The use cases with no Discord, for filling or reading a database. */
export function offlineApp(database: string, clock: Clock = systemClock): App {
  return createApp(openStore(database), clock, secureRandom, createLog('warn'));
}
