// The program of the drawing process. It ends with the bot.
import { constants, getPriority, setPriority } from 'node:os';
import { draw } from './draw.ts';
import type { Picture } from './picture.ts';

// Where cores are few, clicks go first.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

process.on('message', (picture: Picture) => {
  process.send?.(pngOrError(picture), (error: Error | null) => error && process.exit());
});

function pngOrError(picture: Picture): unknown {
  try {
    return draw(picture);
  } catch (error) {
    return error;
  }
}
