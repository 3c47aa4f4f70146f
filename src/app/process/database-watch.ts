import { messageOf, OperatorError } from '../../operator-error.ts';
import type { App } from '../app.ts';
import { SECOND } from './clock.ts';

/** Looks each second whether the file has been deleted or replaced. Then it saves the open database, and resolves with what to tell the operator. */
export function watchDatabase(app: App): Promise<OperatorError> {
  return new Promise((resolve) => {
    void app.chores.repeat(
      SECOND,
      () => app.store.file.isInPlace() || resolve(new OperatorError(rescue(app))),
    );
  });
}

export function rescue({ store, clock }: App): string {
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
