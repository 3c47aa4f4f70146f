import { COMMANDS } from '../commands/index.ts';
import { createApp } from './app/app.ts';
import { type Clock, systemClock } from './app/clock.ts';
import { secureRandom } from './app/secure-random.ts';
import { type Connection, connect } from './discord/connect.ts';
import { createLog, type Log } from './log.ts';
import type { Random } from './opponents/random.ts';
import { ProcessStudio, type Studio } from './pictures/studio.ts';
import type { Settings } from './settings.ts';
import { openStore } from './store/store.ts';

export interface Surroundings {
  readonly clock?: Clock;
  readonly random?: Random;
  readonly log?: Log;
  readonly studio?: Studio;
}

export type Bot = Connection;

const sharedStudio = new ProcessStudio();

/** The whole bot, as the program, the demo and the tests all run it. */
export async function startBot(settings: Settings, surroundings: Surroundings = {}): Promise<Bot> {
  const {
    clock = systemClock,
    random = secureRandom,
    studio = sharedStudio,
    log = createLog(settings.logLevel),
  } = surroundings;
  const store = openStore(settings.databasePath);
  log.info(`Database: ${settings.databasePath}${store.isNew ? ' (new)' : ''}`);
  try {
    const connection = await connect(createApp(store, clock, random), COMMANDS, settings, studio, log);
    return { ...connection, close: () => connection.close().finally(store.close) };
  } catch (error) {
    store.close();
    throw error;
  }
}
