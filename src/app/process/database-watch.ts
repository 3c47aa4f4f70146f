import { messageOf, OperatorError } from '../../operator-error.ts';
import type { App } from '../app.ts';
import { SECOND } from './clock.ts';

export interface DatabaseWatch {
  /** Resolves, with what the operator is to be told, once the file has gone from under the bot. */
  readonly lost: Promise<OperatorError>;
  stop(): void;
}

/** Saves the open database if its file is deleted or replaced, which it looks for once a second and at the end. */
export function watchDatabase(app: App): DatabaseWatch {
  const { store, chores, log } = app;
  const lost = new Promise<OperatorError>((resolve) => {
    void chores.repeat(SECOND, () => store.file.isInPlace() || resolve(new OperatorError(rescue(app))));
  });
  return { lost, stop: () => void (store.file.isInPlace() || log.error(rescue(app))) };
}

function rescue({ store, clock }: App): string {
  const cause = `${store.path} was deleted or replaced while the bot was running.`;
  try {
    const { copy, isInItsPlace } = store.file.rescue(clock.now());
    return isInItsPlace
      ? `${cause} It has been written again, whole. Start the bot to go on.`
      : `${cause} To go on from what it held, run: throwdown restore ${copy}`;
  } catch (error) {
    return `${cause} It could not be written again (${messageOf(error)}). Restore a backup.`;
  }
}
