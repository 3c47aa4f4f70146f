import type { Painter } from '../../src/pictures/painter.ts';
import type { Picture } from '../../src/pictures/picture.ts';

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

/** Keeps what it is asked for and answers at once, so that no test waits for a process to start. */
export class BlankPainter implements Painter {
  readonly asked: Picture[] = [];
  /** Drawings finish only once this has. */
  hold: Promise<unknown> = Promise.resolve();

  async draw(picture: Picture) {
    this.asked.push(picture);
    await this.hold;
    return PNG_SIGNATURE;
  }
}
